// A map's file goes up in chunks, the server reads it, and only then does an action name it.
import { clearNotice, notify } from "../table/notices.js";
import { send } from "../table/outbox.js";
import { post, sendInChunks } from "../table/uploads.js";

const PLAN = /\.(dd2vtt|uvtt|df2vtt|json)$/i;

const stem = (file) => file.name.replace(/\.[^.]*$/, "");

// The tab's controls are fetched when it first opens. What is dropped before that waits for them.
let ready;
const taking = new Promise((resolve) => (ready = resolve));

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const pane = document.querySelector("[data-pane=board]");
    if (pane.hidden || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    pane.classList.toggle("dropping", type === "dragover");
    const files = [...event.dataTransfer.files];
    if (type === "drop") taking.then((take) => take(files, event.target));
  });
}

export function start(root) {
  const words = root.dataset;
  const pane = root.closest("[data-pane]");
  const box = root.querySelector("#map-upload");
  const [title, status, cancel, bar] = box.querySelectorAll("b, small, button, progress");
  let queue = Promise.resolve();
  let stop;

  function show(state, share) {
    if (status.textContent !== state) status.textContent = state;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  }

  async function upload(file) {
    title.textContent = file.name;
    const { name, size } = file;
    if (size > Number(words.mostBytes)) throw new Error(words.tooLarge);
    const watch = { signal: stop, onWaiting: () => (status.textContent = words.waiting) };
    const onProgress = (share) => show(words.sending, share);
    const key = await sendInChunks("board/upload", file, { ...watch, onProgress, unreadable: words.unreadable });
    show(words.reading);
    return { key, ...(await post(`board/upload/${key}/read?${new URLSearchParams({ name, size })}`, null, watch)) };
  }

  async function act(action, fields) {
    const answer = await send(action, Object.entries(fields), title.textContent);
    if (!answer || answer.error) throw new Error(answer?.error ?? "");
    return answer;
  }

  const givePicture = async (map, file) => act("set_map_picture", { map, upload: (await upload(file)).key });

  async function addMap(file, itsPicture) {
    const { key, picture } = await upload(file);
    const answer = await act("add_map", { upload: key });
    return itsPicture && !picture ? givePicture(answer.entries[0].map, itsPicture) : answer;
  }

  // Some tools export the walls and the picture as two files, which make one map.
  function jobsFor(files, map) {
    if (map) return [() => givePicture(map, files[0])];
    const plans = files.filter((file) => PLAN.test(file.name));
    const others = files.filter((file) => !plans.includes(file));
    const paired = plans.map((plan) =>
      others.find((file) => stem(file) === stem(plan) || (files.length === 2 && !others[1])),
    );
    return [
      ...plans.map((plan, n) => () => addMap(plan, paired[n])),
      ...others.filter((file) => !paired.includes(file)).map((file) => () => addMap(file)),
    ];
  }

  async function runAll(jobs, success) {
    const control = new AbortController();
    const [refusals, warnings] = [[], []];
    stop = control.signal;
    cancel.onclick = () => control.abort();
    clearNotice();
    box.hidden = false;
    const drawer = document.getElementById("maps-open");
    if (drawer && !drawer.checked) drawer.click();
    box.scrollIntoView({ block: "nearest" });
    for (const job of jobs) {
      try {
        warnings.push(...(await job()).warnings);
      } catch ({ message }) {
        if (message && !stop.aborted) refusals.push(`${title.textContent} · ${message}`);
      }
    }
    box.hidden = true;
    const said = [...new Set([...refusals, ...warnings])].join(" ") || (!stop.aborted && success);
    if (said) notify(said, { refusal: refusals.length > 0 });
  }

  function take([...files], target) {
    const map = target.closest("[data-picture-for]")?.dataset.pictureFor;
    if (files.length) queue = queue.then(() => runAll(jobsFor(files, map), !map && words.added));
  }

  function takeChosen() {
    for (const input of pane.querySelectorAll("#map-file, [data-picture-for] input")) {
      take(input.files, input);
      input.value = ""; // Or the same file, once mended, could not be chosen again.
    }
  }

  takeChosen(); // On a slow link, a file may be chosen before this code arrives.
  pane.addEventListener("change", takeChosen);
  ready(take);
  pane.addEventListener("click", ({ target }) => {
    const board = target.matches("[data-aligns]") && document.getElementById("board")?.board;
    if (!board) return;
    board.useTool("grid");
    board.element.scrollIntoView({ block: "nearest" });
  });
  addEventListener("beforeunload", (event) => box.hidden || event.preventDefault());
}
