// Aiming a spell's own area. The server says who is inside, and has the last word on it.
import { refreshOpened } from "../table/opened.js";
import { BAD } from "./ink.js";
import { drawMark, shaped } from "./marks.js";
import { OVERLAYS } from "./painter.js";
import { apart, asText, circle, outline } from "./strokes.js";

// As `aimed_area`, in rules/board/areas.py.
function endsOf({ shape, size, ranged }, caster, point, cell) {
  const from = [caster.x, caster.y];
  const way = point.map((each, axis) => each - from[axis]);
  const along = (stretch) => from.map((each, axis) => each + way[axis] * stretch);
  const reach = size + ((caster.size - 1) * cell) / 2;
  if (shape === "circle") return ranged ? [point, [point[0] + size, point[1]]] : [from, [from[0] + reach, from[1]]];
  if (shape !== "square") return [from, along(reach / Math.hypot(...way))];
  const centre = along(ranged ? 1 : (size + caster.size * cell) / 2 / Math.max(...way.map(Math.abs)));
  return [-1, 1].map((side) => centre.map((each) => each + (side * size) / 2));
}

// The GM may be looking at another map than the caster's.
async function followCaster(board, card) {
  const map = board.state.pieces?.[card.elements.creature.value]?.elsewhere?.id;
  if (!map || (await board.act("open_map", { map }))?.error || board.state.map.id === map) return;
  await new Promise((resolve) => board.on("map", (shown) => shown?.id === map && resolve()));
}

export async function begin(board, card, { shape, size, range, hint }) {
  await followCaster(board, card);
  const ranged = Number(range) > 0 && ["circle", "square"].includes(shape);
  const caster = () => board.tokens.find((token) => token.creature === card.elements.creature.value);
  if (!board.state.map?.shown || !caster()) return board.say(board.words.unshown ?? "");
  let point = null;
  const caught = () => board.tokens.filter((each) => card.querySelector("[data-inside]")?.dataset.inside.includes(each.creature));

  // A centre lands on a token, or else on a cell or a corner. A direction is free.
  function moveTo(wanted) {
    const token = board.tokenAt(wanted);
    const near = [board.grid.snap(wanted), board.grid.corner(wanted)].sort((a, b) => apart(a, wanted) - apart(b, wanted));
    point = board.onMap(token ? [token.x, token.y] : ranged ? near[0] : wanted);
  }
  function settle(wanted) {
    moveTo(wanted);
    card.elements.aim.value = asText([point]);
    refreshOpened();
    board.uncover();
  }
  function area() {
    const ends = point && caster() && endsOf({ shape, size: board.grid.units(Number(size)), ranged }, caster(), point, board.grid.cell);
    return ends && ends.flat().every(Number.isFinite) ? ends : null;
  }
  // The area and those inside, or the caster until it is aimed.
  function subjects() {
    if (!area()) return caster() && board.bodyOf(caster());
    const [from, to] = area();
    const cells = apart(from, to) / board.grid.cell;
    return [{ at: from, size: shape === "circle" ? 2 * cells : 1 }, { at: to, size: shape === "cone" ? cells : 1 }, ...caught().map(board.bodyOf)];
  }
  function draw(context) {
    if (!area()) return;
    drawMark(board, context, shaped(board, { shape }, area()));
    for (const token of board.pressed ? [] : caught()) {
      outline(context, circle([token.x, token.y], (token.size * board.grid.cell) / 2 + 2 / board.scale), BAD, 3 / board.scale);
    }
  }

  board.emit("escape");
  board.useTool("move");
  board.addTool("cast", {
    taps: true,
    down: moveTo,
    move: (wanted, pressed) => pressed && moveTo(wanted),
    up: settle,
    draw,
    subjects,
    leave() {
      card.remove();
      refreshOpened();
    },
  });
  board.part("sheet").append(card);
  board.useTool("cast");
  board.say(hint);
  board.camera.bringIntoView(board.placeOf(caster()));
  board.surface.focus();
  if (shape === "circle" && !ranged) settle(board.placeOf(caster()));
  refreshOpened();

  const end = () => card.isConnected && board.useTool("move");
  card.querySelector("[data-cancel]").addEventListener("click", end);
  card.addEventListener("action:done", end);
  new MutationObserver(() => {
    board.redraw(OVERLAYS);
    board.uncover();
  }).observe(card, { subtree: true, childList: true, attributeFilter: ["data-inside"] });
}
