// Ways to point: the ruler, pings and the GM's "everyone look here". None is stored.
import { sendSignal } from "../table/live.js";
import { calm, disc, EMBER, fill, hueOf, ink, pill, stroke, trace } from "./ink.js";
import { OVERLAYS } from "./painter.js";
import { rounded, stream } from "./signals.js";

const PING_MS = 2200;
const RULER_MS = 2500;
const EDGE_PX = 26;

function startPings(board, authorOf) {
  let pings = [];
  function show(point, author) {
    pings.push({ point, author, began: performance.now() });
    board.redraw(OVERLAYS);
  }
  board.ping = (point) => {
    sendSignal("ping", { map: board.state.map.id, ...rounded(board.onMap(point)) });
    show(board.onMap(point), !board.gm && board.own ? board.piece(board.own) : null);
  };
  board.on("looked", (point) => show(point, null));
  document.addEventListener("signal:ping", ({ detail }) => {
    const [author, isHere] = [authorOf(detail), detail.map === board.state.map?.id];
    if (!isHere && !author?.elsewhere) return;
    if (isHere) show([detail.x, detail.y], author);
    const said = board.words.pinged.replace("{who}", () => author?.name ?? board.words[detail.gm ? "gm" : "player"]);
    board.say(isHere ? said : `${author.elsewhere.name} · ${said}`);
  });
  board.addTool("ping", { taps: true, up: board.ping });
  board.addLayer(OVERLAYS, (context) => {
    const { camera } = board;
    const px = (board.readOnly ? 2 : 1) / board.scale;
    pings = pings.filter(({ began }) => performance.now() - began < PING_MS);
    for (const { point, author, began } of pings) {
      // One that is out of view shows at the edge, on its side.
      const limits = [camera.width, camera.height];
      const at = camera.toMap(camera.toScreen(point).map((each, n) => Math.min(Math.max(each, EDGE_PX), limits[n] - EDGE_PX)));
      const centre = camera.shows(point) ? point : at;
      for (const lag of [0, 0.5]) {
        const age = calm.matches ? lag / 2 + 0.2 : ((performance.now() - began) / 900 + lag) % 1;
        context.globalAlpha = 1 - age;
        disc(context, centre, (8 + 44 * age) * px);
        stroke(context, "#0008", 7 * px);
        stroke(context, hueOf(author), 4 * px);
      }
      context.globalAlpha = 1;
      disc(context, centre, 5 * px);
      fill(context, hueOf(author));
      if (author) pill(context, author.name, [centre[0], centre[1] - 20 * px], 12 * px, hueOf(author));
      board.redraw(OVERLAYS);
    }
  });
}

function startRulers(board, authorOf) {
  const push = stream("ruler");
  const others = new Map();
  let ends = null;
  let pressed = false;

  function share() {
    const line = pressed ? ends.flatMap((end) => Object.values(rounded(end))) : null;
    push({ map: board.state.map?.id, line }, { last: !line });
  }
  function clear() {
    [ends, pressed] = [null, false];
    share();
  }
  const snapped = (point) => board.onMap(board.grid.snap(board.onMap(point)));
  const length = (line) => board.metres(board.grid.distance(...line));
  board.addTool("ruler", {
    down(point) {
      [ends, pressed] = [[snapped(point), snapped(point)], true];
    },
    move(point) {
      if (!pressed) return;
      ends[1] = snapped(point);
      share();
    },
    up() {
      if (!pressed) return;
      pressed = false;
      share();
      board.say(length(ends));
    },
    cancel: clear,
    leave: clear,
  });
  document.addEventListener("signal:ruler", ({ detail }) => {
    const { line, by, map } = detail;
    clearTimeout(others.get(by)?.timer);
    const forget = () => others.delete(by) && board.redraw(OVERLAYS);
    const kept = line ? { line: [line.slice(0, 2), line.slice(2)], map, colour: hueOf(authorOf(detail)) } : others.get(by);
    if (kept) others.set(by, { ...kept, timer: setTimeout(forget, RULER_MS) });
    board.redraw(OVERLAYS);
  });
  board.addLayer(OVERLAYS, (context) => {
    const px = (board.readOnly ? 2 : 1) / board.scale;
    const own = ends ? [{ line: ends, map: board.state.map.id, colour: ink("cold") }] : [];
    for (const { line, map, colour } of [...others.values(), ...own]) {
      if (map !== board.state.map.id) continue;
      trace(context, line, colour, 3 * px, [8 * px, 8 * px]);
      for (const end of line) {
        disc(context, end, 5 * px);
        fill(context, colour);
      }
      pill(context, length(line), [line[1][0], line[1][1] - 52 / board.scale], 17 * px, EMBER);
    }
  });
}

export function startPointing(board) {
  const authorOf = ({ by }) => board.state.pieces?.[by];
  startPings(board, authorOf);
  startRulers(board, authorOf);
  board.onButton("look", () => {
    const { camera, state } = board;
    if (!state.map.shown) return board.say(board.words.unshown);
    sendSignal("look", { map: state.map.id, ...rounded(board.centre()), width: camera.width / camera.scale });
    board.emit("looked", board.centre());
    board.say(board.words[document.body.dataset.link === "live" ? "looking" : "unlinked"]);
  });
}
