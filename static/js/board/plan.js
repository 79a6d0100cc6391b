// The GM's layer of walls and lamps: faint, until the tool that edits them is chosen.
import { EMBER, NIGHT, SECRET } from "./ink.js";
import { circle, outline, pathOf, wash } from "./strokes.js";

const PATCHES = 8; // Along each side of the map. Only those in view are stroked.
const RAYS = new Path2D("M0-9V-7M0 7V9M-9 0H-7M7 0H9M-6-6L-5-5M5 5L6 6M-6 6L-5 5M5-5L6-6");
const SMALLEST_CELL_PX = 30; // Below this, dots on the walls' ends would be a blur.

export const lineOf = ([x1, y1, x2, y2]) => [[x1, y1], [x2, y2]];

function patchesOf(walls, { width, height }) {
  const patches = new Map();
  for (const line of walls) {
    const key = Math.floor((line[0][0] / width) * PATCHES) * PATCHES + Math.floor((line[0][1] / height) * PATCHES);
    if (!patches.has(key)) patches.set(key, { path: new Path2D(), ends: new Path2D(), box: [...line[0], ...line[0]] });
    const patch = patches.get(key);
    pathOf(line, patch.path);
    for (const end of line) {
      pathOf([end], patch.ends);
      patch.box = patch.box.map((each, n) => (n < 2 ? Math.min : Math.max)(each, end[n % 2]));
    }
  }
  return [...patches.values()];
}

export function drawLamp(board, context, { x, y, lit }, size = 1) {
  const colour = lit ? EMBER : SECRET;
  context.save();
  context.translate(x, y);
  context.scale(size / board.scale, size / board.scale);
  wash(context, circle([0, 0], 12), `${NIGHT}d0`);
  outline(context, circle([0, 0], 3.5), colour, 1.6);
  if (lit) context.stroke(RAYS);
  context.restore();
}

// Returns the plan, which follows the server's: `walls` as lines, and `lamps`.
export function followPlan(board) {
  const plan = { walls: [], lamps: [] };
  let patches = [];
  board.on("plan", (sent) => {
    plan.walls = sent?.walls.flatMap((row) => row.segments.map(lineOf)) ?? [];
    plan.lamps = sent?.lamps ?? [];
    patches = sent ? patchesOf(plan.walls, board.state.map) : [];
  });
  board.addLayer(60, (context, { area: [left, top, width, height] }) => {
    const [px, editing] = [1 / board.scale, board.toolName === "walls"];
    const isClose = board.grid.cell > SMALLEST_CELL_PX * px;
    const shown = patches.filter(({ box }) => box[0] <= left + width && box[2] >= left && box[1] <= top + height && box[3] >= top);
    if (editing) for (const { path } of shown) outline(context, path, "#000b", 5 * px);
    for (const { path, ends } of shown) {
      // With no picture, nothing else shows where the walls are.
      outline(context, path, editing || !board.state.map.picture ? SECRET : `${SECRET}70`, (editing ? 2.5 : 1.5) * px);
      if (editing && isClose) outline(context, ends, SECRET, 6 * px);
    }
    context.globalAlpha = editing ? 1 : 0.6;
    for (const lamp of plan.lamps) drawLamp(board, context, lamp, editing ? 1 : 0.55);
  });
  return plan;
}
