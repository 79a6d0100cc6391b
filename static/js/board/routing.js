// The GM's tool for the route. Each tap is stored at once, so none is lost and each can be undone.
import { disc, fill, SECRET, trace } from "./ink.js";
import { OVERLAYS } from "./painter.js";

export function start(board) {
  const button = board.element.querySelector("[data-tool=route]");
  // The points as last sent, until the server shows them: quick taps build on each other.
  // During an outage they outlast a change of tool, or the next tap would erase them.
  let sent = null;
  const pending = () => (sent && sent.map === board.state.map?.id ? sent.points : null);
  const points = () => pending() ?? board.state.route?.points ?? [];
  const forget = () => sent?.answered && (sent = null);
  // Until it is answered, the same points may only be those of an earlier tap.
  const isShown = () => String(board.state.route?.points) === String(pending());

  async function lay(wanted) {
    const job = (sent = { map: board.state.map.id, points: wanted });
    board.redraw(OVERLAYS);
    const answer = await board.act("lay_route", { map: job.map, points: wanted.join(" ") });
    job.answered = true;
    if (sent === job && (!answer || answer.error || isShown() || board.toolName !== "route")) sent = null;
    board.redraw(OVERLAYS);
  }

  board.addTool("route", {
    taps: true,
    up(point) {
      const place = board.onMap(point.map((each) => Math.round(each * 10) / 10));
      if (String(place) !== String(points().at(-1))) lay([...points(), place]);
    },
    leave: forget,
    draw(context) {
      if (pending()) trace(context, pending(), SECRET, 2 / board.scale);
      for (const point of points()) {
        disc(context, point, 4 / board.scale);
        fill(context, SECRET);
      }
    },
  });
  board.onButton("shorten-route", () => points().length && lay(points().slice(0, -1)));
  board.onButton("erase-route", () => points().length && lay([]));
  board.on("map", forget);
  // There is no route while the travel module is off.
  button.hidden = true;
  board.on("route", (route) => {
    button.hidden = !route;
    if (!route && board.toolName === "route") board.useTool("move");
    if (isShown()) forget();
  });
}
