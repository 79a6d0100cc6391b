// The GM's tool for walls, rooms, doors and lamps. Each kind says what a tap and a drag do.
import { doorAt, doorsOf, middleOf } from "./doors.js";
import { BAD, EMBER, TEXT, trace } from "./ink.js";
import { OVERLAYS } from "./painter.js";
import { drawLamp, followPlan, lineOf } from "./plan.js";
import { along, apart, asText, choose, circle, closest, cornersOf, courier, dragTool, figure, gapTo, isTap, optionsOf, outline, simplified, wash } from "./strokes.js";

const MAGNET_PX = 12;
const ERASER_PX = 9;
const LAMP_PX = 20;

function nearest(things, gapOf, reach) {
  let found;
  for (const thing of things) {
    const gap = gapOf(thing);
    if (gap <= reach) [found, reach] = [thing, gap];
  }
  return found;
}

// What the kinds share.
function benchOf(board, onChange) {
  const plan = followPlan(board);
  const options = optionsOf(board, "walls", onChange);
  const magnet = () => MAGNET_PX / board.scale;
  const doorLines = () => doorsOf(board).map((door) => lineOf(door.ends));
  const wallAt = (point) => nearest(plan.walls, (wall) => gapTo(point, wall), magnet());
  // To an end, else along a wall, else to a corner of the grid.
  function snap(point, more = []) {
    const end = nearest([...plan.walls.flat(), ...doorLines().flat(), ...more], (each) => apart(point, each), Math.min(magnet(), board.grid.cell / 3));
    const [wall, corner] = [wallAt(point), options.snap.checked ? board.grid.corner(point) : point];
    return board.onMap(end ?? (wall ? closest(gapTo(corner, wall) < board.grid.cell / 4 ? corner : point, wall) : corner));
  }
  const line = (points, colour = TEXT) => (context) => trace(context, points, colour, 2.5 / board.scale);
  const dot = (context, point) => point && wash(context, circle(point, 5 / board.scale), EMBER);
  return { plan, options, doorLines, wallAt, snap, line, dot, send: courier(board, "plan") };
}

function walls(board, { snap, line, dot, send }) {
  let chain = [];
  const build = (points) => apart(points[0], points[1]) > 0 && send("draw_walls", { points: asText(points) }, line(points));
  return {
    reset: () => (chain = []),
    hover(context, point) {
      const next = point && snap(point, chain);
      if (next && chain.length) line([chain.at(-1), next], EMBER)(context);
      for (const each of [chain.at(-1), next]) dot(context, each);
    },
    draw: (context, from, to) => line([snap(from, chain), snap(to, chain)], EMBER)(context),
    drag(from, to) {
      build([snap(from, chain), snap(to, chain)]);
      chain = [];
    },
    // The chain ends where it meets itself.
    tap(point) {
      const next = snap(point, chain);
      if (chain.length) build([chain.at(-1), next]);
      chain = chain.some((each) => !apart(each, next)) ? [] : [...chain, next];
    },
  };
}

function rooms(board, { snap, line, dot, send }) {
  return {
    hover: (context, point) => point && dot(context, snap(point)),
    draw: (context, from, to) => line(cornersOf(snap(from), snap(to)), EMBER)(context),
    drag(from, to) {
      const corners = cornersOf(snap(from), snap(to));
      if (apart(corners[0], corners[1]) && apart(corners[1], corners[2])) send("draw_walls", { points: asText(corners) }, line(corners));
    },
  };
}

// A door or a lamp is chosen by a tap, and the options then edit it instead of the next one.
function chooser(board, options, kind, rows, fields, send) {
  let id;
  const key = (field) => (field.type === "checkbox" ? "checked" : "value");
  const chosen = () => rows().find((row) => row.id === id);
  const defaults = {};
  const values = () => Object.fromEntries(fields.map((name) => [name, options[name][key(options[name])]]));
  function fillIn() {
    const row = chosen();
    options[`remove_${kind}`].disabled = !row;
    for (const name of fields) {
      const [field, value] = [options[name], (row ?? defaults)[name]];
      if (field.type === "checkbox" || field !== document.activeElement) field[key(field)] = typeof value === "number" ? figure(value) : value;
    }
  }
  const remove = () => chosen() && send(`remove_${kind}`, {}, null, { [kind]: id });
  Object.assign(defaults, values());
  options[`remove_${kind}`].addEventListener("click", remove);
  board.on(kind === "door" ? "sight" : "plan", fillIn);
  return {
    chosen,
    values,
    remove,
    choose(row) {
      id = row?.id;
      fillIn();
      board.uncover();
    },
    reset() {
      this.choose(null);
    },
    change({ name }) {
      if (!fields.includes(name)) return;
      if (!chosen()) return Object.assign(defaults, values());
      send(`edit_${kind}`, { [name]: values()[name] }, null, { [kind]: id });
    },
  };
}

function doors(board, { options, wallAt, snap, line, dot }) {
  const send = courier(board, "sight");
  const choice = chooser(board, options, "door", () => doorsOf(board), ["locked", "secret", "window"], send);
  function hang(ends) {
    choice.reset();
    if (ends && apart(...ends)) send("draw_door", { points: asText(ends), ...choice.values() }, line(ends, EMBER));
  }
  // A cell's width of the wall under this point.
  function doorway(point) {
    const wall = wallAt(point);
    if (!wall) return null;
    const middle = closest(options.snap.checked ? board.grid.snap(point) : point, wall);
    const share = board.grid.cell / 2 / apart(...wall);
    return [-share, share].map((by) => closest(middle.map((each, axis) => each + (wall[1][axis] - wall[0][axis]) * by), wall));
  }
  return {
    ...choice,
    hover(context, point) {
      if (choice.chosen()) outline(context, circle(middleOf(choice.chosen()), 19 / board.scale), TEXT, 2 / board.scale);
      if (!point || doorAt(board, point)) return;
      if (doorway(point)) line(doorway(point), EMBER)(context);
      else dot(context, snap(point));
    },
    draw: (context, from, to) => line([snap(from), snap(to)], EMBER)(context),
    drag: (from, to) => hang([snap(from), snap(to)]),
    tap: (point) => (doorAt(board, point) ? choice.choose(doorAt(board, point)) : hang(doorway(point))),
  };
}

function lamps(board, { plan, options, send }) {
  const choice = chooser(board, options, "lamp", () => plan.lamps, ["bright", "dim", "lit"], send);
  const lampAt = (point) => nearest(plan.lamps, ({ x, y }) => apart(point, [x, y]), LAMP_PX / board.scale);
  const shining = (lamp) => (context) => {
    const px = 1 / board.scale;
    for (const [metres, dashes] of [[lamp.bright], [lamp.dim, [4 * px, 6 * px]]]) {
      outline(context, circle([lamp.x, lamp.y], board.grid.units(Math.max(parseFloat(String(metres).replace(",", ".")) || 0, 0))), EMBER, 1.5 * px, dashes);
    }
    drawLamp(board, context, lamp, 1.3);
  };
  function put(from, [x, y]) {
    const lamp = lampAt(from);
    choice.choose(lamp);
    if (lamp) return send("edit_lamp", { x, y }, shining({ ...lamp, x, y }), { lamp: lamp.id });
    const fields = { x, y, ...choice.values() };
    return send("place_lamp", fields, shining(fields)).then((answer) => choice.choose({ id: answer?.entries?.[0]?.lamp }));
  }
  return {
    ...choice,
    hover: (context) => choice.chosen() && shining(choice.chosen())(context),
    draw: (context, from, [x, y]) => shining({ ...(lampAt(from) ?? choice.values()), x, y })(context),
    drag: put,
    tap: (point) => (lampAt(point) ? choice.choose(lampAt(point)) : put(point, point)),
  };
}

function eraser(board, { plan, doorLines, send }) {
  let swept = {};
  const radius = () => ERASER_PX / board.scale;
  function doomed(points) {
    if (points !== swept.points) swept = { points, count: 0, lines: new Set() };
    const lines = [...plan.walls, ...doorLines(), ...plan.lamps.map(({ x, y }) => [[x, y], [x + 0.01, y]])];
    for (; swept.count < points.length; swept.count++) {
      for (const point of along(points[swept.count - 1] ?? points[0], points[swept.count], radius())) {
        for (const each of lines) if (gapTo(point, each) <= radius()) swept.lines.add(each);
      }
    }
    const struck = [...swept.lines];
    return (context) => struck.forEach((each) => trace(context, each, BAD, 5 / board.scale));
  }
  const ring = (context, point) => point && outline(context, circle(point, radius()), TEXT, 1.5 / board.scale);
  const erase = (points) => send("erase_plan", { points: asText(simplified(points, radius() / 20)), radius: radius() }, doomed(points));
  return {
    hover: ring,
    draw(context, from, to, points) {
      doomed(points)(context);
      ring(context, to);
    },
    drag: (from, to, points) => erase(points),
    tap: (point, points) => erase(points),
  };
}

export function start(board) {
  const bench = benchOf(board, (field) => (field.name === "kind" ? reset() : kind().change?.(field)));
  const kinds = Object.fromEntries(Object.entries({ walls, rooms, doors, lamps, eraser }).map(([name, make]) => [name, make(board, bench)]));
  const kind = () => kinds[bench.options.kind.value];
  const reset = () => Object.values(kinds).forEach((each) => each.reset?.());
  const tool = dragTool(board, {
    leave: reset,
    hover: (context, point) => kind().hover(context, point),
    draw: (context, points) => kind().draw(context, points[0], points.at(-1), points),
    done: (points) => (isTap(board, points[0], points.at(-1)) ? kind().tap?.(points[0], points) : kind().drag(points[0], points.at(-1), points)),
  });
  function subjects() {
    const row = kind().chosen?.();
    return row && { at: row.ends ? middleOf(row) : [row.x, row.y] };
  }
  board.addTool("walls", { ...tool, subjects });
  board.surface.addEventListener("keydown", ({ key }) => key === "Delete" && board.toolName === "walls" && kind().remove?.());

  let mapId;
  function offerSight() {
    const { map } = board.state;
    bench.options.by_sight.hidden = !bench.plan.walls.length || map?.fog === "sight";
    // Lamps do nothing while the module of light is off.
    const lampChoice = [...bench.options.kind].find(({ value }) => value === "lamps");
    lampChoice.closest("label").hidden = board.state.plan?.has_light === false;
    if (lampChoice.checked && lampChoice.closest("label").hidden) choose(bench.options.kind, "walls");
    if (map?.id !== mapId) reset();
    mapId = map?.id;
    board.redraw(OVERLAYS);
  }
  for (const name of ["map", "plan"]) board.on(name, offerSight);
  bench.options.by_sight.addEventListener("click", () => board.act("edit_map", { map: mapId, fog: "sight" }));
}
