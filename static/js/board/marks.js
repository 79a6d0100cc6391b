// Draws the lines, the area templates and the difficult terrain, for every seat.
import { EMBER, ink, newCanvas, pill, SECRET, TEXT } from "./ink.js";
import { TOKENS } from "./painter.js";
import { apart, circle, cornersOf, followRegion, outline, pathOf, pointsOf, wash } from "./strokes.js";

const COLOURS = { white: TEXT, orange: EMBER, red: ink("bad"), green: ink("good"), blue: ink("cold") };
const CONE_HALF_ANGLE = Math.PI / 6; // As in rules/board/areas.py.
const HATCH_PX = 32;
// Over the fog, which would dim them: the server has sent only what may be seen.
const MARKS = 55;

function areaPath(shape, [start, end], cell) {
  const [length, angle] = [apart(start, end), Math.atan2(end[1] - start[1], end[0] - start[0])];
  if (shape === "circle") return circle(start, length);
  const beside = ([x, y], side) => [x - (side * cell * Math.sin(angle)) / 2, y + (side * cell * Math.cos(angle)) / 2];
  const corners = { square: cornersOf(start, end), cone: [start] }[shape];
  const path = pathOf(corners ?? [beside(start, 1), beside(end, 1), beside(end, -1), beside(start, -1)]);
  if (shape === "cone") path.arc(...start, length, angle - CONE_HALF_ANGLE, angle + CONE_HALF_ANGLE);
  path.closePath();
  return path;
}

export function shaped(board, mark, points = pointsOf(mark.points)) {
  const isArea = mark.shape !== "freehand";
  return { ...mark, points, isArea, path: isArea ? areaPath(mark.shape, points, board.grid.cell) : pathOf(points) };
}

export function sizeOf(board, { shape, points: [start, end] }) {
  const length = shape === "square" ? Math.abs(end[0] - start[0]) : apart(start, end);
  return board.metres(length / board.grid.units(1));
}

export function drawMark(board, context, mark) {
  const px = 1 / board.scale;
  const colour = mark.secret ? SECRET : (COLOURS[mark.colour] ?? EMBER);
  const width = mark.isArea ? 2 * px : Math.min(Math.max(board.grid.cell / 14, 2.5 * px), 7 * px);
  const dashes = mark.secret ? [2 * width, 2.5 * width] : [];
  if (mark.isArea) wash(context, mark.path, `${colour}38`);
  outline(context, mark.path, "#0009", width + 2 * px, dashes);
  outline(context, mark.path, colour, width, dashes);
}

// `lift` is in CSS pixels, to clear the finger that draws it.
export function drawSize(board, context, area, lift = 0) {
  const [[x, y], px] = [area.points[1], 1 / board.scale];
  pill(context, sizeOf(board, area), [x, y - lift * px], (lift ? 17 : 13) * px, area.secret ? SECRET : EMBER);
}

function hatching() {
  const context = newCanvas(HATCH_PX).getContext("2d");
  const lines = new Path2D("M-16 16L16-16M0 32L32 0M16 48L48 16");
  context.fillStyle = "#0003";
  context.fillRect(0, 0, HATCH_PX, HATCH_PX);
  outline(context, lines, "#000a", 9);
  outline(context, lines, "#f0d9a8d0", 4);
  return context.createPattern(context.canvas, "repeat");
}

// Sets `board.marks`, with their paths.
export function start(board) {
  const [difficult, hatch] = [followRegion(board, "marks", "difficult"), hatching()];
  const update = () => (board.marks = (board.state.marks?.marks ?? []).map((mark) => shaped(board, mark)));
  update();
  for (const name of ["marks", "map"]) board.on(name, update);

  board.addLayer(20, (context) => {
    if (!difficult.path) return;
    hatch.setTransform(new DOMMatrix().scale(Math.max(board.grid.cell / 3, 8 / board.scale) / HATCH_PX));
    wash(context, difficult.path, hatch);
  });
  board.addLayer(MARKS, (context) => {
    for (const mark of board.marks) drawMark(board, context, mark);
  });
  // A ring of dashes around each token that a template catches.
  board.addLayer(TOKENS + 1, (context) => {
    const px = 1 / board.scale;
    for (const token of board.tokens) {
      const area = board.marks.findLast((mark) => mark.inside?.includes(token.creature));
      if (!area || board.displaced.has(token.id)) continue;
      const ring = circle([token.x, token.y], (token.size * board.grid.cell) / 2 + 2 * px);
      outline(context, ring, "#000a", 5 * px);
      outline(context, ring, area.secret ? SECRET : EMBER, 2.5 * px, [4 * px, 6 * px]);
    }
    for (const mark of board.marks) if (mark.isArea) drawSize(board, context, mark);
  });
}
