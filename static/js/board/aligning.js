// Fits the grid to the one in the picture: a box gives its size, and a far drag corrects the drift.
import { keep as store, recall } from "../table/kept.js";
import { EMBER, TEXT, trace } from "./ink.js";
import { apart, choose, circle, cornersOf, dragTool, figure, isTap, optionsOf, outline } from "./strokes.js";

const MOST_CELLS = 500; // Along a side, as on the server.
const NEAR_CELLS = 2; // Closer than this to its pin, a drag slides the grid instead of stretching it.
const NUDGES = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

const plus = (a, b, times = 1) => a.map((each, axis) => each + b[axis] * times);

// The grid that has `count` cells along the box: its longer side, or a row or column of hexagons.
function boxed(grid, [from, to], count) {
  const sides = plus(to, from, -1).map(Math.abs);
  const middle = plus(from, plus(to, from, -1), 0.5);
  const axis = { hex_rows: 0, hex_columns: 1 }[grid] ?? Number(sides[1] > sides[0]);
  if (grid.startsWith("hex")) {
    const cell = sides[axis] / count;
    return { cell, offset: middle.map((each, n) => each - (n === axis ? (sides[n] - cell) / 2 : 0)), pins: [middle] };
  }
  const counts = sides.map((side) => Math.round((side / sides[axis]) * count));
  const cell = (sides[axis] + (counts[1 - axis] ? sides[1 - axis] : 0)) / (counts[0] + counts[1]);
  return { cell, offset: plus(middle, counts, -cell / 2), pins: [middle] };
}

const slid = ({ offset, pins }, by) => ({ offset: plus(offset, by), pins: pins.map((pin) => plus(pin, by)) });
const stretched = ({ cell, offset }, pin, ratio) => ({ cell: cell * ratio, offset: plus(pin, plus(offset, pin, -1), ratio) });

// What was grabbed follows the pointer, and the farthest place already aligned stays put.
function dragged(draft, from, to) {
  const pin = [...draft.pins].sort((a, b) => apart(b, from) - apart(a, from))[0];
  if (apart(pin, from) < NEAR_CELLS * draft.cell) return slid(draft, plus(to, from, -1));
  const [before, after] = [plus(from, pin, -1), plus(to, pin, -1)];
  const ratio = (before[0] * after[0] + before[1] * after[1]) / apart(pin, from) ** 2;
  return { ...stretched(draft, pin, ratio), pins: [pin, to] };
}

export function start(board) {
  // The draft outlives a change of tool and a reload, until it is saved or given up.
  let draft, box, saved;
  const draftName = () => `grid:${board.state.map.id}`;
  const storeDraft = () => draft && store(draftName(), { draft, box, saved, metres: options.metres.value });
  const options = optionsOf(board, "grid", ({ name }) => {
    if (name === "grid") keep({ grid: options.grid.value });
    if (box && ["grid", "count"].includes(name)) keep(fromBox(box));
  });
  options.metres.addEventListener("input", storeDraft);
  const fromBox = (ends) => boxed(options.grid.value, ends, Math.max(1, Math.round(options.count.value) || 1));

  function fits({ cell = draft.cell }) {
    const longer = Math.max(board.state.map.width, board.state.map.height);
    return cell >= longer / MOST_CELLS && cell <= longer;
  }
  function show(change) {
    const { grid, cell, offset } = { ...draft, ...(fits(change) && change) };
    const [{ width, height }, rows] = [board.state.map, Math.sqrt(3) / 2];
    const counts = [width / cell / (grid === "hex_columns" ? rows : 1), height / cell / (grid === "hex_rows" ? rows : 1)];
    options.cells.value = counts.map((count) => figure(count, 1)).join(" × ");
    board.previewGrid({ grid, cell, offset });
  }
  function keep(change) {
    if (fits(change)) draft = { ...draft, ...change };
    storeDraft();
    show({});
  }
  function begin() {
    const { id, grid, cell, offset, metres } = board.state.map;
    const current = JSON.stringify([id, grid, cell, offset, metres]);
    if (current !== saved || !draft) {
      [saved, box, draft] = [current, null, { grid: grid === "none" ? "square" : grid, cell, offset, pins: [offset] }];
      const kept = recall(draftName());
      const resumes = kept?.saved === current;
      if (resumes) ({ draft, box } = kept);
      options.grid.value = draft.grid;
      options.metres.value = resumes ? kept.metres : figure(metres, 6);
      choose(options.step, resumes ? "adjust" : "box");
    }
    show({});
  }
  for (const name of ["tool", "map"]) board.on(name, () => board.toolName === "grid" && board.state.map && begin());

  const isBoxing = () => options.step.value === "box";
  const changeOf = (points) => (isBoxing() ? fromBox([points[0], points.at(-1)]) : dragged(draft, points[0], points.at(-1)));
  let held;
  function drawPins(context) {
    if (!isBoxing()) for (const pin of draft.pins) outline(context, circle(pin, 7 / board.scale), EMBER, 3 / board.scale);
  }
  const tool = dragTool(board, {
    leave: () => board.previewGrid(null),
    hover: drawPins,
    draw(context, points) {
      drawPins(context);
      if (isBoxing()) trace(context, cornersOf(points[0], points.at(-1)), TEXT, 1.5 / board.scale);
    },
    done(points) {
      const change = changeOf(points);
      if (isBoxing() && (isTap(board, points[0], points.at(-1)) || !fits(change))) return show({});
      box = isBoxing() ? [points[0], points.at(-1)] : null;
      keep(change);
      if (box) choose(options.step, "adjust");
    },
  });
  board.addTool("grid", {
    ...tool,
    down(point) {
      held = board.onMap(point);
      tool.down(point);
    },
    move(point, pressed) {
      tool.move(point);
      if (pressed && held) show(changeOf([held, board.onMap(point)]));
    },
    cancel() {
      tool.cancel();
      held = null;
      if (board.state.map) show({});
    },
  });

  board.onButton("nudge", ({ value }) => {
    const [px, { width, height }] = [1 / board.scale, board.state.map];
    box = null;
    if (value in NUDGES) keep(slid(draft, plus([0, 0], NUDGES[value], px)));
    else keep(stretched(draft, draft.pins[0], 1 + (2 * value * px) / Math.max(width, height)));
  });
  function end() {
    store(draftName(), null);
    draft = null;
    board.useTool("move");
  }
  board.onButton("keep-grid", end);
  board.onButton("save-grid", async () => {
    const { grid, cell, offset } = draft;
    const fields = { map: board.state.map.id, grid, cell, offset_x: offset[0], offset_y: offset[1], metres: options.metres.value };
    if ((await board.act("edit_map", fields))?.entries) end();
  });
}
