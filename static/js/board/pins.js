// The GM's pins. A tap on one opens its passage of the adventure.
import { recall } from "../table/kept.js";
import { showTab } from "../table/screen.js";
import { BAD, disc, fill, ink, NIGHT, pill, SECRET, stroke, TEXT } from "./ink.js";
import { rounded } from "./signals.js";
import { optionsOf } from "./strokes.js";

const BOOK = new Path2D("M0-3V6M0-3C-2-5-4-5-7-5V4C-4 4-2 4 0 6C2 4 4 4 7 4V-5C4-5 2-5 0-3");
const RADIUS_PX = 13;
const MOST_LETTERS = 24;
const NAMED_FROM_PX = 22;

const openScene = () => document.querySelector("#adventure [data-scene]")?.dataset.scene ?? recall("adventure")?.part;

// The Adventure tab is built, and its script started, only once it has been shown.
function adventureReady() {
  const isReady = () => document.querySelector("#adventure-scene[data-fragment]");
  const wide = document.getElementById("board-wide");
  if (wide) wide.checked = false;
  if (isReady()) return null;
  showTab("adventure", null, "pushState");
  return new Promise((resolve) => {
    const watcher = new MutationObserver(() => isReady() && resolve(watcher.disconnect()));
    watcher.observe(document.body, { subtree: true, attributeFilter: ["data-fragment"] });
  });
}

function draw(board, context, { x, y, part, number, name }, isChosen) {
  context.save();
  context.translate(x, y);
  context.scale(1 / board.scale, 1 / board.scale);
  disc(context, [0, 0], RADIUS_PX);
  fill(context, part ? SECRET : BAD);
  stroke(context, isChosen ? TEXT : NIGHT, 2.5);
  Object.assign(context, { font: `700 13px ${ink("sans")}`, textAlign: "center", textBaseline: "middle", fillStyle: NIGHT });
  if (number || !part) context.fillText(number || "?", 0, 1, 2 * RADIUS_PX - 6);
  else Object.assign(context, { strokeStyle: NIGHT, lineWidth: 1.6, lineJoin: "round" }).stroke(BOOK);
  const words = name.length > MOST_LETTERS ? `${[...name].slice(0, MOST_LETTERS - 1).join("")}…` : name;
  if (part && name && board.grid.cell * board.scale > NAMED_FROM_PX) pill(context, words, [0, RADIUS_PX + 10], 11, SECRET);
  context.restore();
}

function startTool(board) {
  const options = optionsOf(board, "pin");
  const button = board.element.querySelector("[data-tool=pin]");
  board.addTool("pin", {
    taps: true,
    up(point) {
      const list = options.part;
      const part = list?.value || openScene();
      if (!part) return board.say(board.words.noScene);
      board.act("place_pin", { map: board.state.map.id, part, ...rounded(board.onMap(point)) });
      // From the list, rooms are pinned one after the other.
      if (list?.value && list.selectedIndex < list.length - 1) list.selectedIndex++;
      else board.useTool("move");
    },
  });
  button.hidden = true; // Until there is an adventure.
  board.on("pins", (pins) => (button.hidden = !pins));
}

export function start(board) {
  const card = board.part("pin");
  const opener = card.querySelector("[data-open-part]");
  const pins = () => board.state.pins ?? [];
  const chosen = () => (board.toolName === "move" && board.marker?.pin) || null;

  async function read({ part, block }) {
    if (!part) return;
    await adventureReady();
    Object.assign(opener.dataset, { openPart: part, block });
    opener.click();
  }
  function fillIn() {
    card.hidden = !chosen();
    if (!chosen()) return;
    card.querySelector("b").textContent = chosen().title;
    card.querySelector("[data-do=read-pin]").hidden = !chosen().part;
  }
  for (const name of ["marker", "pins", "tool"]) board.on(name, fillIn);
  board.addMarkers(() => pins().map((pin) => ({ id: pin.id, at: [pin.x, pin.y], size: 0, name: pin.title, details: [board.words.pin], open: () => read(pin), pin })));
  board.addLayer(74, (context) => pins().forEach((pin) => draw(board, context, pin, pin.id === board.marker?.id)));
  board.keepClear(() => chosen() && { at: board.marker.at, size: 0.5 });

  const edit = ({ id }, values) => board.act("edit_pin", { pin: id, ...values });
  board.onButton("read-pin", () => read(chosen()));
  board.onButton("tie-pin", () => (openScene() ? edit(chosen(), { part: openScene() }) : board.say(board.words.noScene)));
  board.onButton("move-pin", () => {
    const pin = chosen();
    board.askForPlace(pin.title, (place) => edit(pin, place));
  });
  board.onButton("remove-pin", () => {
    board.act("remove_pin", { pin: chosen().id });
    board.surface.focus();
  });
  startTool(board);
}
