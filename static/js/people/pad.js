// The sketch pad. The drawing is a draft, so it outlives its dialog and the page until it has been sent.
import { draftName } from "../table/drafts.js";
import { preventFlings } from "../table/flings.js";
import { keep, recall } from "../table/kept.js";

const SMALLEST_MOVE = 3; // Closer points would add weight and no shape.
const KEY_STEP = 8;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let strokes = [];
let wiped = []; // What "clear" took, which "undo" gives back.
let form, pad, grid, pen, stroke, pointer;

const part = (selector) => form.querySelector(selector);
const isFull = () => strokes.flat().length >= Number(form.dataset.maxPoints);
const onGrid = (point) => point.map((n) => Math.min(grid, Math.max(0, Math.round(n))));
const asText = () => strokes.map((points) => points.join(" ")).join(";");

function draw() {
  const field = part("[name=strokes]");
  if (field.value !== asText()) keep(draftName(form), strokes.length ? { strokes } : null);
  field.value = asText();
  part("path").setAttribute("d", strokes.map((points) => `M${points.join(" ")}h0`).join(""));
  part(".pen").setAttribute("transform", `translate(${pen})`);
  part(".pen").classList.toggle("down", Boolean(stroke));
  part("[data-full]").hidden = !isFull();
  part("[data-undo-stroke]").disabled = !strokes.length && !wiped.length;
  part("[data-wipe]").disabled = part(".main").disabled = !strokes.length;
}

function lower() {
  if (!isFull()) strokes.push((stroke = [pen]));
}

function lift() {
  stroke = pointer = undefined;
  draw();
}

function moveTo(point) {
  pen = onGrid(point);
  if (!stroke || isFull()) return;
  const [x, y] = stroke.at(-1);
  if (Math.hypot(pen[0] - x, pen[1] - y) >= SMALLEST_MOVE) stroke.push(pen);
}

function under({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(pad.getScreenCTM().inverse());
  return [x, y];
}

function onPointerDown(event) {
  if (pointer !== undefined || event.button) return; // A second finger, or another button.
  stroke = undefined;
  pointer = event.pointerId;
  pad.setPointerCapture(pointer);
  moveTo(under(event));
  lower();
  draw();
}

function onPointerMove(event) {
  if (event.pointerId !== pointer) return;
  moveTo(under(event));
  draw();
}

function onKey(event) {
  const arrow = ARROWS[event.key];
  if (!arrow && event.key !== " ") return;
  event.preventDefault();
  if (arrow) {
    moveTo(pen.map((n, axis) => n + arrow[axis] * KEY_STEP));
  } else if (!event.repeat) {
    (stroke ? lift : lower)();
    const state = part("[data-pen-state]");
    state.textContent = stroke ? state.dataset.down : state.dataset.up;
  }
  draw();
}

function undo() {
  if (strokes.length) strokes.pop();
  else [strokes, wiped] = [wiped, []];
  lift();
}

function wipe() {
  [strokes, wiped] = [[], strokes];
  lift();
}

export function start(element) {
  form = element;
  pad = part(".pad");
  grid = pad.viewBox.baseVal.width;
  pen = [grid / 2, grid / 2];
  strokes = recall(draftName(form))?.strokes ?? [];
  preventFlings(pad);
  pad.addEventListener("pointerdown", onPointerDown);
  pad.addEventListener("pointermove", onPointerMove);
  pad.addEventListener("lostpointercapture", (event) => event.pointerId === pointer && lift());
  pad.addEventListener("keydown", onKey);
  part("[data-undo-stroke]").addEventListener("click", undo);
  part("[data-wipe]").addEventListener("click", wipe);
  let sent;
  form.addEventListener("submit", () => (sent = asText()));
  // On a slow link, more may have been drawn since.
  form.addEventListener("action:done", () => asText() === sent && wipe());
  lift();
}
