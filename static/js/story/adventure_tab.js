// The Adventure tab takes files that are dropped on it, and a picture for a place that lacks one.
import { notify } from "../table/notices.js";
import { csrfToken, send } from "../table/outbox.js";
import { openPopup } from "../table/popup.js";

const CLUTTER = /^(\.|__MACOSX$)/;
const FIRST_STEPS = { import: "part/adventure-import", write: "part/scene-editor" };

// What was dropped on the tab, until the import's dialog has started and takes it.
export const dropped = [];

// Any panel can ask for a passage this way.
export function openPart(id) {
  const asking = Object.assign(document.createElement("button"), { type: "button", hidden: true });
  asking.dataset.openPart = id;
  document.body.append(asking);
  asking.click();
  asking.remove();
}

// Pairs of a path and a file.
async function filesUnder(entry) {
  const ask = (call) => new Promise((resolve, reject) => call(resolve, reject));
  if (CLUTTER.test(entry.name)) return [];
  if (entry.isFile) return [[entry.fullPath, await ask(entry.file.bind(entry))]];
  const [reader, found] = [entry.createReader(), []];
  for (let batch; (batch = await ask(reader.readEntries.bind(reader))).length; ) {
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
  return found;
}

export const chosenFiles = (files) =>
  [...files].map((file) => [file.webkitRelativePath || file.name, file]).filter(([path]) => !path.split("/").some((step) => CLUTTER.test(step)));

// `take` gets the promise of the files, since a folder takes a moment to list.
export function takeDrops(zone, take) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    zone.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation(); // Or the board would take it for a map.
      zone.classList.toggle("taking-files", type === "dragover");
      if (type !== "drop") return;
      const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
      const hasFolder = entries.some((entry) => entry.isDirectory);
      const plain = chosenFiles(event.dataTransfer.files);
      take(hasFolder ? Promise.all(entries.map(filesUnder)).then((each) => each.flat()) : Promise.resolve(plain), event.target);
    });
  }
}

async function fillPlace(place, file) {
  const { adventure, target } = place.dataset;
  const answer = await send("add_picture", Object.entries({ picture: file, adventure, target }), file.name);
  if (answer?.error) notify(`${file.name} · ${answer.error}`, { refusal: true });
}

async function importFiles(listing, target) {
  const place = target.closest(".missing-picture");
  if (place) return fillPlace(place, (await listing)[0][1]);
  dropped.push(listing);
  await openPopup(FIRST_STEPS.import);
}

export function start(element) {
  const pane = element.closest("[data-pane]");
  takeDrops(pane, importFiles);
  pane.addEventListener("change", ({ target }) => {
    const place = target.closest(".missing-picture");
    if (place && target.files[0]) fillPlace(place, target.files[0]);
  });
  pane.addEventListener("submit", ({ target }) => {
    if (target.matches("[data-leaves]")) target.elements.csrfmiddlewaretoken.value = csrfToken();
  });
  // A new campaign opens on what its GM chose.
  const first = new URLSearchParams(location.search).get("start");
  if (!Object.hasOwn(FIRST_STEPS, first)) return;
  history.replaceState(null, "", location.pathname + location.hash);
  openPopup(FIRST_STEPS[first]);
}
