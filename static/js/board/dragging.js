// Carrying a token, by finger or by steps: others see it, the server measures it, the drop is stored.
import { BAD, disc, EMBER, fill, stroke, trace } from "./ink.js";
import { OVERLAYS, TOKENS } from "./painter.js";
import { rounded, stream } from "./signals.js";

const ABOVE_FINGER_PX = 58;
// A drop that was taken is shown until the frame that confirms it, or for this long.
const CONFIRMED_MS = 4000;

export function startDragging(board) {
  const push = stream("drag");
  const reading = board.part("reading");
  const dropped = new Map();
  let carried = null;
  let measuring = false;

  async function measure() {
    const asked = carried;
    if (measuring || !asked || asked.measuredAt === String(asked.cell)) return;
    measuring = true;
    asked.measuredAt = String(asked.cell);
    try {
      const query = new URLSearchParams({ token: asked.token.id, ...rounded(asked.cell) });
      const response = await fetch(`board/measure?${query}`, { signal: AbortSignal.timeout(4000) });
      asked.measure = response.ok ? await response.json() : null;
    } catch {
      asked.measure = null; // The straight line stands in.
    }
    measuring = false;
    if (asked === carried) show();
    measure();
  }

  function show() {
    const { measure: found, from, cell, token } = carried;
    const [length, working, trouble] = reading.children;
    const text = found?.text || board.metres(board.grid.distance(from, cell));
    [length.textContent, working.textContent = ""] = text.split(/ \((.*)\)$/);
    trouble.textContent = found?.refused || (found?.warnings ?? []).join(" ");
    reading.hidden = false;
    const [x, y] = board.camera.toScreen(board.placeOf(token));
    const clear = Math.max(ABOVE_FINGER_PX, (token.size * board.grid.cell * board.scale) / 2 + 14);
    const { offsetWidth: width, offsetHeight: height } = reading;
    const left = Math.min(Math.max(x - width / 2, 4), board.camera.width - width - 4);
    reading.style.translate = `${left}px ${y - clear - height > 0 ? y - clear - height : y + clear}px`;
    if (board.toolName === "step") board.say(`${text} ${trouble.textContent}`);
    board.redraw(OVERLAYS);
  }

  function release() {
    const { token } = carried;
    carried = board.held = null;
    reading.hidden = true;
    board.redraw(OVERLAYS);
    return token;
  }

  function settle(id) {
    dropped.delete(id);
    if (carried?.token.id !== id) board.displaced.delete(id);
    board.redraw(OVERLAYS);
  }

  const letGo = (token) => carried || push({ token: token.id, x: null, y: null }, { last: true });

  const carry = (board.carry = {
    get token() {
      return carried?.token;
    },
    lift(token) {
      carry.cancel();
      carried = { token, from: board.placeOf(token), cell: board.placeOf(token) };
    },
    // A token under a finger follows it exactly; one moved by steps glides from cell to cell.
    to(point, { held = false } = {}) {
      if (!carried) return;
      const { token } = carried;
      carried.cell = board.onMap(board.grid.snap(board.onMap(point), token.size));
      board.held = held && token.id;
      board.displaced.set(token.id, held ? board.onMap(point) : carried.cell);
      push({ token: token.id, ...rounded(board.placeOf(token)) });
      show();
      measure();
    },
    cancel() {
      if (!carried) return;
      const token = release();
      settle(token.id);
      letGo(token);
    },
    async drop() {
      if (!carried) return;
      const { from, cell } = carried;
      if (Math.hypot(cell[0] - from[0], cell[1] - from[1]) < 0.01) return carry.cancel();
      const token = release();
      const drop = { stood: `${token.x},${token.y}` };
      board.displaced.set(token.id, cell);
      dropped.set(token.id, drop);
      const answer = await board.act("move_token", { token: token.id, ...rounded(cell) }, board.piece(token)?.name);
      letGo(token);
      if (answer?.entries) board.emit("dropped", cell);
      const isLatest = () => dropped.get(token.id) === drop;
      setTimeout(() => isLatest() && settle(token.id), answer && !answer.error ? CONFIRMED_MS : 0);
    },
  });

  board.on("tokens", () => {
    if (carried && !board.token(carried.token.id)) carry.cancel();
    for (const [id, { stood }] of dropped) {
      const token = board.token(id);
      if (`${token?.x},${token?.y}` !== stood) settle(id);
    }
  });
  board.on("resize", () => carried?.measuredAt && show());

  // Under the tokens, on the canvas that is cheap to paint.
  board.addLayer(TOKENS, (context, sheet) => {
    if (!carried || sheet === board.painter.overview) return;
    const { from, cell, token, measure: found } = carried;
    const [px, colour] = [1 / board.scale, found?.refused || found?.warnings?.length ? BAD : EMBER];
    disc(context, cell, (token.size * board.grid.cell) / 2);
    stroke(context, colour, 2 * px);
    fill(context, `${colour}33`);
    disc(context, from, 6 * px);
    fill(context, colour);
    const path = found?.path?.length ? [from, ...found.path] : [from, cell];
    trace(context, path, colour, 4 * px, found?.refused ? [2 * px, 9 * px] : []);
  });
}
