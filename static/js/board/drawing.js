// The pen and the area templates, for the GM and the players.
import { BAD, newCanvas, TEXT } from "./ink.js";
import { drawMark, drawSize, shaped, sizeOf } from "./marks.js";
import { along, apart, asText, circle, courier, dragTool, isTap, optionsOf, outline, simplified } from "./strokes.js";

const ERASER_PX = 12;
const FINGER_PX = 44;
const SMOOTHING_PX = 0.8;
const probe = newCanvas(1).getContext("2d");

const holds = (area, point) => area.isArea && probe.isPointInPath(area.path, ...point);

// Lends a tool an eraser, which it uses while `isOn()`.
function withEraser(board, send, areas, isOn, tool) {
  let [swept, doomed] = [[], new Set()];
  function sweep(points) {
    if (points !== swept.points) [swept, doomed] = [{ points, count: 0 }, new Set()];
    probe.lineWidth = (2 * ERASER_PX) / board.scale;
    probe.lineCap = "round";
    const own = board.marks.filter((mark) => mark.mine && mark.isArea === areas);
    for (; swept.count < points.length; swept.count++) {
      for (const point of along(points[swept.count - 1] ?? points[0], points[swept.count], probe.lineWidth / 2)) {
        for (const mark of own) if (holds(mark, point) || probe.isPointInStroke(mark.path, ...point)) doomed.add(mark.id);
      }
    }
    return [...doomed];
  }
  function strike(context, ids) {
    for (const mark of board.marks) if (ids.includes(mark.id)) outline(context, mark.path, `${BAD}99`, 10 / board.scale);
  }
  const ring = (context, point) => point && outline(context, circle(point, ERASER_PX / board.scale), TEXT, 1.5 / board.scale);
  return dragTool(board, {
    hover: (context, point) => isOn() && ring(context, point),
    draw(context, points) {
      if (!isOn()) return tool.draw(context, points);
      strike(context, sweep(points));
      ring(context, points.at(-1));
    },
    done(points) {
      if (!isOn()) return tool.done(points);
      const marks = sweep(points);
      if (marks.length) send("erase_marks", { marks }, (context) => strike(context, marks), {});
    },
  });
}

const secrecy = ({ secret }) => (secret ? { secret: secret.checked } : {});

function startPen(board, send) {
  const options = optionsOf(board, "draw");
  const fields = () => ({ colour: options.colour.value, ...secrecy(options) });
  const lineOf = (points) => shaped(board, { shape: "freehand", ...fields() }, points);
  const pen = {
    draw: (context, points) => drawMark(board, context, lineOf(points)),
    done(points) {
      const line = lineOf(simplified(points, SMOOTHING_PX / board.scale));
      send("draw_freehand", { points: asText(line.points), ...fields() }, (context) => drawMark(board, context, line));
    },
  };
  board.addTool("draw", withEraser(board, send, false, () => options.colour.value === "erase", pen));
}

// It starts on a token, a corner or a centre, and grows by whole cells. A square keeps to the lines.
function fitted(board, shape, from, to) {
  const { grid } = board;
  const token = shape !== "square" && board.tokenAt(from);
  const starts = shape === "square" && grid.kind === "square" ? [grid.corner(from)] : [grid.snap(from), grid.corner(from)];
  const start = board.onMap(token ? [token.x, token.y] : starts.sort((a, b) => apart(a, from) - apart(b, from))[0]);
  const step = grid.kind === "none" ? grid.cell / 3 : grid.cell;
  const whole = (length) => Math.max(1, Math.round(length / step)) * step;
  const reach = to.map((each, axis) => each - start[axis]);
  const side = whole(Math.max(...reach.map(Math.abs)));
  const stretch = whole(apart(start, to)) / apart(start, to);
  const end = reach.map((each, axis) => start[axis] + (shape === "square" ? Math.sign(each || 1) * side : each * stretch));
  return end.every(Number.isFinite) ? [start, end] : [start, [start[0] + step, start[1]]];
}

function startAreas(board, send) {
  const options = optionsOf(board, "area");
  const words = options[0].form.dataset;
  const fields = () => ({ shape: options.shape.value, ...secrecy(options) });
  const areaOf = (points) => shaped(board, fields(), fitted(board, options.shape.value, points[0], points.at(-1)));
  let awaited;

  function pick(area) {
    const names = area.inside.map((id) => board.state.pieces[id]?.name).join(", ");
    board.say(`${sizeOf(board, area)} · ${names ? words.caught.replace("{who}", () => names) : words.nobody}`);
    document.dispatchEvent(new CustomEvent("board:targets", { detail: { area: area.id, creatures: area.inside } }));
  }
  function pickAt(point) {
    const area = board.marks.findLast((mark) => holds(mark, point));
    if (area) pick(area);
  }
  function pickAwaited() {
    const area = awaited && board.state.marks?.marks.find((mark) => mark.id === awaited);
    if (!area) return;
    awaited = null;
    if (board.toolName === "area") board.useTool("move");
    pick(shaped(board, area));
  }
  board.on("marks", pickAwaited);
  // After the other handlers, since a tap on the ground first puts the attack card away.
  board.on("tap", (token, point) => !token && point && queueMicrotask(() => pickAt(point)));

  const template = {
    draw(context, points) {
      if (isTap(board, points[0], points.at(-1))) return;
      drawMark(board, context, areaOf(points));
      drawSize(board, context, areaOf(points), FINGER_PX);
    },
    async done(points) {
      if (isTap(board, points[0], points.at(-1))) return pickAt(points[0]);
      const area = areaOf(points);
      const answer = await send("place_area", { points: asText(area.points), ...fields() }, (context) => drawMark(board, context, area));
      awaited = answer?.entries?.[0]?.mark;
      pickAwaited();
    },
  };
  board.addTool("area", withEraser(board, send, true, () => options.shape.value === "erase", template));
}

export function start(board) {
  const send = courier(board, "marks");
  startPen(board, send);
  startAreas(board, send);
  board.onButton("clear-marks", ({ value }) => send("clear_marks", { areas: value }));
}
