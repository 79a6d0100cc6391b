// Actions leave one at a time, in order, each under one idempotency key, and are retried until
// answered. They are stored meanwhile, so that a reload or a closed tab loses none.
import { askFaces } from "./dice.js";
import { keep, keepLarge, recall, recallLarge, withStorage } from "./kept.js";
import { expectEcho, pollNow } from "./live.js";
import { clearNotice, expectOwnResult, notify, showUnsent } from "./notices.js";

const PREFIX = `outbox:${document.body.dataset.seat}:`;
const SHOW_AFTER_MS = 1200;
const RETRY_MS = 2000;
const RETRY_FAILED_MS = 15000;

// A job is what is stored of an action. This page's own state for it is in `states`.
const queue = [];
const states = new WeakMap();
let sending = false;
let notBefore = 0;
let retryTimer, onAdopted;

// Resolves to the server's answer, with `error` if refused; to null if the sender gives up.
//   draft     the name of a kept draft, which leaves with the action and comes back if it fails
//   replaces  it makes needless an earlier save of the same draft
//   sequel    {module, …}: if this page has closed, that module's `resume` hears of the answer
export function send(action, fields, label, { draft, replaces, sequel } = {}) {
  adoptStored();
  const last = queue.at(-1);
  // crypto.randomUUID is missing on plain http.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const at = Math.max(Date.now(), (last?.at ?? 0) + 1); // A clock may stall or step back.
  const job = { key, action, fields, label, at, draft, typed: draft && recall(draft), replaces, sequel };
  // The first in line may already have reached the server.
  const outdated = replaces && queue.length > 1 && last.draft === draft && last;
  if (outdated) job.fields = [...fields.filter((field) => !isBase(field)), ...outdated.fields.filter(isBase)];
  const answer = enqueue(job);
  store(job);
  if (draft) keep(draft, null);
  if (outdated) takePlaceOf(outdated, job);
  states.get(queue[0]).cause = null; // Whatever holds this one back is said again.
  flush();
  return answer;
}

// What was typed for the latest action of this draft that has not been answered yet.
export const unsentDraft = (name) => queue.findLast((job) => job.draft === name)?.typed;

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

// `was` is the text that an edit started from.
const isBase = ([name]) => name === "was";
const hasFile = (job) => job.fields.some(([, value]) => value instanceof File);

// Both senders get the one answer, the earlier first.
function takePlaceOf(outdated, job) {
  const [earlier, later] = [states.get(outdated), { ...states.get(job) }];
  const resolve = (answer) => [earlier, later].forEach((state) => state.resolve(answer));
  Object.assign(states.get(job), { resolve, late: earlier.late });
  remove(outdated);
}

function enqueue(job, state = {}) {
  queue.push(job);
  states.set(job, state);
  setTimeout(() => {
    state.late = true;
    showLate();
  }, SHOW_AFTER_MS);
  return new Promise((resolve) => (state.resolve = resolve));
}

async function store(job) {
  const write = (value) =>
    withStorage((storage) => {
      storage.setItem(PREFIX + job.key, JSON.stringify(value));
      return true;
    });
  const state = states.get(job);
  state.stored = !hasFile(job) && write(job);
  if (state.stored) return;
  job.large = true;
  if (!(await keepLarge(job.key, job))) return;
  const { key, label, at, large } = job;
  state.stored = queue.includes(job) && write({ key, label, at, large });
}

// Those that another page of this seat has left, or is still sending.
function adoptStored() {
  const read = (storage) =>
    Object.keys(storage)
      .filter((name) => name.startsWith(PREFIX) && !queue.some(({ key }) => PREFIX + key === name))
      .map((name) => JSON.parse(storage.getItem(name)));
  for (const job of withStorage(read) ?? []) {
    enqueue(job, { adopted: true, stored: true }).then((answer) => onAdopted(job, answer));
  }
  queue.sort((a, b) => a.at - b.at);
}

async function flush() {
  if (sending) return;
  clearTimeout(retryTimer);
  adoptStored();
  const [job] = queue;
  if (!job) return;
  sending = true;
  await attempt(job).finally(() => (sending = false));
  const unanswered = queue[0] === job && !states.get(job).hasNewFaces;
  retryTimer = setTimeout(flush, unanswered ? Math.max(RETRY_MS, notBefore - Date.now()) : 0);
}

async function attempt(job) {
  const state = states.get(job);
  state.hasNewFaces = false;
  if (!job.fields) Object.assign(job, await recallLarge(job.key));
  const isDoneElsewhere = state.adopted && !withStorage((storage) => storage.getItem(PREFIX + job.key));
  if (isDoneElsewhere) return remove(job);
  if (!job.fields) return finish(job, { error: document.getElementById("words").dataset.fileGone });
  expectEcho();
  expectOwnResult();
  const answer = await post(job);
  if (!answer || !queue.includes(job)) return;
  if (answer.needs) return addFaces(job, answer);
  expectOwnResult(); // Again: on a slow link, it is only now on its way.
  finish(job, answer);
  pollNow();
}

// The job stays first in line, and stored, so after a reload the server asks for the same dice.
async function addFaces(job, { needs, asking }) {
  const state = states.get(job);
  const earlier = job.fields.filter(([name, face]) => name === "faces" && face !== "").map(([, face]) => face);
  const wanted = `${asking} ${needs.count}d${needs.sides}`;
  const entered = job.keypad?.wanted === wanted ? job.keypad.faces.slice(0, needs.count - 1) : [];
  state.atKeypad = true;
  showLate();
  const faces = await askFaces(needs, asking, earlier, entered, (soFar) => {
    job.keypad = { wanted, faces: soFar };
    store(job);
  });
  if (!faces) return finish(job, null);
  job.keypad = null;
  job.fields.push(...faces.map((face) => ["faces", face])); // The sender's own list, for a retry of theirs.
  Object.assign(state, { atKeypad: false, hasNewFaces: true });
  store(job);
}

async function post(job) {
  const body = hasFile(job) ? new FormData() : new URLSearchParams();
  for (const [name, value] of job.fields) body.append(name, value);
  try {
    const response = await fetch(`act/${job.action}`, {
      method: "POST",
      body,
      signal: AbortSignal.timeout(job.large ? 110000 : 8000),
      headers: {
        "Idempotency-Key": job.key,
        "X-CSRFToken": csrfToken(),
      },
    });
    const { status, headers } = response;
    // A proxy, speaking for a server that is down. 507 is the server's own: its disk is full.
    if (status > 500 && status !== 507) return null;
    if (!headers.get("Content-Type")?.includes("json")) {
      // It may be the action's fault or a passing one, so its sender decides.
      const words = document.getElementById("words").dataset;
      const cause = `${job.label} · ${words.failed} (HTTP ${status})`;
      const choice = { refusal: true, discard: () => discard([job]), discardLabel: words.discard };
      return postpone(job, RETRY_FAILED_MS, cause, choice);
    }
    const answer = await response.json();
    if (status === 429) return postpone(job, 1000 * (Number(headers.get("Retry-After")) || 1), answer.error);
    // Signed out: it goes once the seat is back.
    if (status === 401) return postpone(job, RETRY_FAILED_MS, answer.error, { refusal: true });
    return answer;
  } catch {
    return null;
  }
}

// The job stays first in line, and the reason is given once.
function postpone(job, delay, cause, options) {
  const state = states.get(job);
  notBefore = Date.now() + delay;
  if (state.cause !== cause) notify(cause, options);
  state.cause = cause;
  return null;
}

function remove(job) {
  if (queue.includes(job)) queue.splice(queue.indexOf(job), 1);
  withStorage((storage) => storage.removeItem(PREFIX + job.key));
  if (job.large) keepLarge(job.key, null);
  showLate();
}

function finish(job, answer) {
  if (!queue.includes(job)) return;
  if (states.get(job).cause) clearNotice();
  remove(job);
  const failed = !answer || answer.error;
  const isOutdated = job.replaces && (!answer || unsentDraft(job.draft));
  if (failed && job.typed && !isOutdated) keep(job.draft, recall(job.draft) ?? job.typed);
  states.get(job).resolve(answer);
}

function discard(jobs) {
  for (const job of jobs) finish(job, null);
  flush();
}

function showLate() {
  const late = queue.filter((job) => states.get(job).late && !states.get(job).atKeypad);
  showUnsent(late, { send: flush, discard });
}

// `resume(job, answer)` hears of the actions whose own page has closed.
export function startOutbox(resume) {
  onAdopted = resume;
  document.addEventListener("link:back", flush);
  addEventListener("beforeunload", (event) => queue.every((job) => states.get(job).stored) || event.preventDefault());
  flush();
}
