// A rehearsal goes on only while this asks for its next slice, so closing or leaving it ends it.
import { swap } from "../table/opened.js";
import { csrfToken } from "../table/outbox.js";

const TOO_SOON = 429;
let running; // A campaign has one at a time.

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const ASKED = ["foes", "counts", "step", "button"];
const formOf = (host) => "counted" in host.dataset && host.parentElement.querySelector("form");

function ask(job, more = {}) {
  const body = new URLSearchParams([...new URLSearchParams(job.query), ...Object.entries({ ticket: job.ticket, ...more })]);
  return fetch("rehearsal", { method: "POST", body, headers: { "X-CSRFToken": csrfToken() }, keepalive: "stop" in more });
}

function firstQuery(host) {
  const form = formOf(host);
  return form ? String(new URLSearchParams([...new FormData(form)].filter(([name]) => ASKED.includes(name)))) : host.dataset.asks;
}

export function start(host) {
  const [opener, card, alert] = host.children;
  let job;

  function say(text) {
    Object.assign(alert, { textContent: text, hidden: !text });
  }

  async function draw(html) {
    const isNew = card.hidden;
    const hadFocus = document.activeElement === opener;
    await swap(card, html, "innerMorph");
    [card.hidden, opener.hidden] = [false, true];
    if (hadFocus) card.focus({ preventScroll: true });
    if (isNew) card.scrollIntoView({ block: "nearest" });
  }

  // Whether there is more to ask for.
  async function slice(own) {
    const stops = own.isStopped || own !== job || !host.offsetParent;
    if (stops && !own.ticket) return false;
    const response = await ask(own, stops ? { stop: true } : {});
    const answer = await response.json();
    own.ticket = answer.ticket ?? own.ticket;
    if (own !== job) return !stops && answer.is_running;
    say(answer.error ?? "");
    if (answer.html) await draw(answer.html);
    return response.status === TOO_SOON ? pause(400 + Math.random() * 400).then(() => true) : answer.is_running;
  }

  async function run(query, ticket = "") {
    const former = running;
    if (former) former.isStopped = true;
    const own = (running = job = { query, ticket });
    host.setAttribute("aria-busy", "true");
    own.done = (async () => {
      await former?.done;
      while (await slice(own));
    })().catch(() => own === job && say(document.querySelector(".banner.offline").textContent));
    await own.done;
    if (running === own) running = undefined;
    if (own === job || !job) host.removeAttribute("aria-busy");
  }

  function putAway() {
    [job, card.hidden, opener.hidden] = [undefined, true, false];
    say("");
    opener.focus();
  }

  const fresh = () => firstQuery(host) + (job?.query.includes("gang_up=true") ? "&gang_up=true" : "");

  // The form above takes the new counts even where the text could not.
  function applied({ target }) {
    const query = new URLSearchParams(target.dataset.thenAsk);
    const counts = query.getAll("counts");
    if (counts.length) formOf(host).querySelectorAll("[name=counts]").forEach((field, at) => (field.value = counts[at]));
    card.focus({ preventScroll: true });
    run(String(query));
  }

  host.addEventListener("click", ({ target }) => {
    const does = target.closest("button")?.dataset ?? {};
    if ("rehearse" in does) run(firstQuery(host));
    else if ("ask" in does) run(does.ask);
    else if ("again" in does) run(fresh());
    else if ("goOn" in does) run(job.query, job.ticket);
    else if ("stop" in does) job.isStopped = true;
    else if ("putAway" in does) putAway();
  });
  host.addEventListener("action:done", applied, true);
  if (formOf(host)) formOf(host).addEventListener("change", ({ target }) => job && target.name === "counts" && run(fresh()));
  if ("atOnce" in host.dataset) run(firstQuery(host));
}

addEventListener("pagehide", () => running?.ticket && ask(running, { stop: true }).catch(() => {}));
