// Actions leave in order, each under one idempotency key, and are retried until answered.
// They are kept in localStorage meanwhile, so that a reload or a killed tab loses none.
import { say } from "./announcer.js";
import { expectEcho, pollNow } from "./live.js";
import { expectOwnResult, fromTemplate, notify } from "./notices.js";

const PREFIX = `outbox:${document.body.dataset.seat}:`;
const SHOW_AFTER_MS = 1200;
const RETRY_MS = 2000;
// The table has moved on by then, so the sender decides whether it still goes.
const TOO_OLD_MS = 120000;

const queue = [];
let sending = false;
let notBefore = 0;
let retryTimer;

// Resolves to the server's answer, with `error` if refused; to null if the sender gives up.
export function send(action, fields, label) {
  // crypto.randomUUID is missing on plain http.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const job = { key, action, fields, label, at: Date.now() };
  if (!hasFile(job)) storage((store) => store.setItem(PREFIX + key, JSON.stringify(job)));
  return enqueue(job);
}

function enqueue(job) {
  return new Promise((resolve) => {
    queue.push(Object.assign(job, { resolve }));
    setTimeout(() => showUnsent(job), SHOW_AFTER_MS);
    flush();
  });
}

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

const hasFile = (job) => job.fields.some(([, value]) => value instanceof File);

function storage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined; // Blocked or full: the queue still works until the page closes.
  }
}

async function flush() {
  clearTimeout(retryTimer);
  const job = queue.find((each) => !each.held && Date.now() - each.at < TOO_OLD_MS);
  if (sending || !job) return;
  sending = true;
  expectEcho();
  expectOwnResult();
  const answer = await post(job);
  sending = false;
  if (answer) {
    expectOwnResult(); // Again: on a slow link, it is only now on its way.
    finish(job, answer);
    pollNow();
  }
  retryTimer = setTimeout(flush, answer ? 0 : Math.max(RETRY_MS, notBefore - Date.now()));
}

async function post(job) {
  const body = hasFile(job) ? new FormData() : new URLSearchParams();
  for (const [name, value] of job.fields) body.append(name, value);
  try {
    const response = await fetch(`act/${job.action}`, {
      method: "POST",
      body,
      signal: AbortSignal.timeout(hasFile(job) ? 110000 : 8000),
      headers: {
        "Idempotency-Key": job.key,
        "X-CSRFToken": csrfToken(),
      },
    });
    if (response.status === 429) return await postpone(job, response);
    // A proxy, speaking for a server that is down. 507 is the server's own: its disk is full.
    if (response.status > 500 && response.status !== 507) return null;
    if (response.headers.get("Content-Type")?.includes("json")) return await response.json();
    job.held = true; // The server answered with a page: trying again at once would not help.
    notify(`${document.getElementById("words").dataset.failed} (HTTP ${response.status})`, {
      refusal: true,
    });
    return null;
  } catch {
    return null;
  }
}

// Too soon: the job stays first in the queue, and goes again when the server said it may.
async function postpone(job, response) {
  notBefore = Date.now() + 1000 * (Number(response.headers.get("Retry-After")) || 1);
  if (!job.postponed) notify((await response.json()).error);
  job.postponed = true;
  return null;
}

function finish(job, answer) {
  if (!queue.includes(job)) return;
  queue.splice(queue.indexOf(job), 1);
  storage((store) => store.removeItem(PREFIX + job.key));
  job.toast?.remove();
  job.resolve(answer);
}

function showUnsent(job) {
  if (!queue.includes(job)) return;
  job.toast = fromTemplate("unsent-template");
  job.toast.querySelector("span").textContent = job.label;
  job.toast.querySelector("[data-discard]").addEventListener("click", () => finish(job, null));
  job.toast.querySelector("[data-send]").addEventListener("click", () => {
    Object.assign(job, { at: Date.now(), held: false });
    flush();
  });
  document.getElementById("unsent").append(job.toast);
  say(job.toast.querySelector("p").textContent);
}

export function startOutbox() {
  document.addEventListener("link:back", flush);
  const kept = storage((store) =>
    Object.keys(store)
      .filter((name) => name.startsWith(PREFIX))
      .map((name) => JSON.parse(store.getItem(name))),
  );
  for (const job of (kept ?? []).sort((a, b) => a.at - b.at)) {
    enqueue(job).then((answer) => {
      if (answer?.error) notify(`${job.label} · ${answer.error}`, { refusal: true });
    });
  }
}
