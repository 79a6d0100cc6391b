// What the drawing tools share: points as the server takes them, options, and strokes in flight.
import { keep, recall } from "../table/kept.js";
import { OVERLAYS } from "./painter.js";

const MOST_POINTS = 500;
const STEP_PX = 2;
const TAP_PX = 7;
// A stroke that changes nothing is never echoed.
const ECHO_MS = 2500;

export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const isTap = (board, a, b) => apart(a, b) * board.scale < TAP_PX;
export const asText = (points) => points.map((point) => point.map((each) => Math.floor(each * 100 + 1e-6) / 100)).join(" ");
export const figure = (value, maximumFractionDigits = 2) => value.toLocaleString(document.documentElement.lang, { maximumFractionDigits, useGrouping: false });
export const pointsOf = (text) => text.split(" ").map((pair) => pair.split(",").map(Number));
export const cornersOf = ([left, top], [right, bottom]) => [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];

export function closest([x, y], [[x1, y1], [x2, y2]]) {
  const [dx, dy] = [x2 - x1, y2 - y1];
  const share = Math.min(1, Math.max(0, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1)));
  return [x1 + dx * share, y1 + dy * share];
}

export const gapTo = (point, line) => apart(point, closest(point, line));

// From `a` to `b`, at most `step` apart.
export function along(a, b, step) {
  const count = Math.ceil(apart(a, b) / step) || 1;
  return Array.from({ length: count + 1 }, (_, n) => a.map((each, axis) => each + ((b[axis] - each) * n) / count));
}

// Ramer, Douglas and Peucker's method.
function thinned(points, tolerance) {
  const ends = [points[0], points.at(-1)];
  const gaps = points.map((point) => gapTo(point, ends));
  const worst = gaps.indexOf(Math.max(...gaps));
  if (gaps[worst] <= tolerance) return points.length > 1 ? ends : points;
  return [...thinned(points.slice(0, worst + 1), tolerance), ...thinned(points.slice(worst), tolerance).slice(1)];
}

export function simplified(points, tolerance) {
  const kept = thinned(points, tolerance);
  return kept.length > MOST_POINTS ? simplified(kept, tolerance * 2) : kept;
}

export function pathOf(points, path = new Path2D()) {
  path.moveTo(...points[0]);
  for (const point of points.length > 1 ? points.slice(1) : [[points[0][0] + 0.01, points[0][1]]]) path.lineTo(...point);
  return path;
}

export function outline(context, path, strokeStyle, lineWidth, dashes = []) {
  Object.assign(context, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" }).setLineDash(dashes);
  context.stroke(path);
}

export const wash = (context, path, fillStyle) => Object.assign(context, { fillStyle }).fill(path);

export function circle([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

// A tool's form. The hint of a choice becomes the tool's, and `data-for` parts show with their choice.
export function optionsOf(board, name, onChange) {
  const form = board.element.querySelector(`[data-tool-options=${name}]`);
  function refresh() {
    const chosen = [...form.querySelectorAll(":checked")].map((each) => each.value);
    for (const part of form.querySelectorAll("[data-for]")) part.hidden = !part.dataset.for.split(" ").some((each) => chosen.includes(each));
    const hint = form.querySelector("[data-hint]:checked")?.dataset.hint;
    if (hint) board.element.querySelector(`[data-tool=${name}]`).dataset.hint = hint;
    return hint;
  }
  // A reload must not turn a secret pen into a public one.
  const secret = form.querySelector("[data-kept-secret]");
  if (secret) secret.checked = Boolean(recall(`secret:${name}`));
  secret?.addEventListener("change", () => keep(`secret:${name}`, secret.checked || null));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    const hint = refresh();
    if (target.dataset.hint) board.say(hint);
    onChange?.(target);
    board.redraw(OVERLAYS);
  });
  refresh();
  return form.elements;
}

export function choose(choices, value) {
  const choice = [...choices].find((each) => each.value === value);
  choice.checked = true;
  choice.dispatchEvent(new Event("change", { bubbles: true }));
}

// Returns a function that sends an action on this map, and keeps `draw` on screen until a section shows it.
export function courier(board, section) {
  const flying = new Set();
  board.addLayer(OVERLAYS, (context) => {
    for (const { map, draw } of flying) if (map === board.state.map.id) draw?.(context);
  });
  function land(job) {
    if (flying.delete(job)) board.redraw(OVERLAYS);
  }
  board.on(section, () => {
    for (const job of flying) {
      job.echoed = true;
      if (job.answered) land(job);
    }
  });
  return async (action, fields, draw, named = { map: board.state.map.id }) => {
    const job = { map: board.state.map.id, draw };
    flying.add(job);
    const answer = await board.act(action, { ...named, ...fields });
    job.answered = true;
    if (job.echoed || !answer?.entries?.length) land(job);
    else setTimeout(land, ECHO_MS, job);
    return answer;
  };
}

// A tool made of drags: `draw` gets the points so far, `done` all of them, `hover` the idle pointer.
export function dragTool(board, { draw, done, hover, leave }) {
  let points, idle;
  function extend(point, stepPx = STEP_PX) {
    const next = board.onMap(point);
    if (apart(next, points.at(-1)) * board.scale > stepPx) points.push(next);
  }
  return {
    down: (point) => ([points, idle] = [[board.onMap(point)], null]),
    move: (point) => (points ? extend(point) : (idle = board.onMap(point))),
    up(point) {
      if (!points) return;
      extend(point, 0);
      const drawn = points;
      points = null;
      done(drawn);
    },
    cancel: () => (points = null),
    leave() {
      points = idle = null;
      leave?.();
    },
    draw: (context) => (points ? draw(context, points) : hover?.(context, idle)),
  };
}

// The white of a mask, as a path in the map's units. Equal rows make one band.
export async function regionOf(base64, map) {
  const path = new Path2D();
  if (!base64) return path;
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
  const { width, height } = bitmap;
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const [across, down] = [map.width / width, map.height / height];
  let [band, top] = [[], 0];
  for (let y = 0; y <= height; y++) {
    const edges = [];
    for (let x = 0; x <= width && y < height; x++) {
      if ((x < width && data[4 * (y * width + x)] > 127) !== Boolean(edges.length % 2)) edges.push(x);
    }
    if (edges.join() === band.join()) continue;
    for (let n = 0; n < band.length; n += 2) path.rect(band[n] * across, top * down, (band[n + 1] - band[n]) * across, (y - top) * down);
    [band, top] = [edges, y];
  }
  return path;
}

// Follows a mask of a section. The returned object's `path` is null while the mask is empty.
export function followRegion(board, section, field) {
  const region = {};
  let latest;
  async function update() {
    const [text, { map }] = [board.state[section]?.[field], board.state];
    const wanted = map && text && map.id + text;
    if (wanted === latest) return;
    latest = wanted;
    const path = wanted && (await regionOf(text, map));
    if (wanted !== latest) return;
    region.path = path;
    board.redraw();
  }
  for (const name of [section, "map"]) board.on(name, update);
  return region;
}
