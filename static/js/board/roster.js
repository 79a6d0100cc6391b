// The board as a list: each token, door and marker, how far it is and which way, with buttons.
import { doorsOf, middleOf, useDoor } from "./doors.js";

const originOf = (board) => board.selected ?? board.own;

// From edge to edge, as the rules count it: neighbours are one cell apart whatever their size.
function metresTo(board, point, size = 1) {
  const from = originOf(board);
  if (!from) return 0;
  const { metres } = board.state.map;
  const apart = board.grid.distance(board.placeOf(from), point) / metres;
  const cells = Math.max(apart - (from.size + size) / 2 + 1, Math.min(apart, 1));
  return metres * (board.grid.kind === "none" ? cells : Math.round(cells));
}

function whereIs(board, point, size) {
  const from = originOf(board);
  const metres = metresTo(board, point, size);
  if (!metres) return "";
  const [x, y] = board.placeOf(from);
  const eighth = Math.round(Math.atan2(point[0] - x, y - point[1]) / (Math.PI / 4));
  return `${board.metres(metres)} ${board.words.directions.split("|").at(eighth)}`;
}

export function stateOf(board, token) {
  const { hp, hp_max: most, health_word: health, statuses, active, hidden } = board.piece(token);
  const parts = [most && hp ? `${hp} / ${most}` : health, ...statuses.map(({ name }) => name)];
  return [...parts, active && board.words.turn, hidden && board.words.hidden].filter(Boolean).join(" · ");
}

const detailsOf = (board, token) =>
  [stateOf(board, token), whereIs(board, board.placeOf(token), token.size)].filter(Boolean).join(" · ");

export const describe = (board, token) => `${board.piece(token).name} · ${detailsOf(board, token)}`;

function rowsOf(board) {
  const { words } = board;
  const tokens = board.tokens.map((token) => {
    const { name, movable } = board.piece(token);
    const buttons = { select: true, target: board.gm ? token !== board.selected : token !== board.own, move: movable };
    return { id: token.id, name, details: detailsOf(board, token), away: metresTo(board, board.placeOf(token), token.size), buttons };
  });
  const doors = doorsOf(board).map((door, n) => {
    const state = door.window ? [] : [door.is_open ? words.open : words.closed, door.locked && words.locked, door.secret && words.secret];
    const details = [...state, whereIs(board, middleOf(door))].filter(Boolean).join(" · ");
    const kind = door.window ? words.window : words.door;
    const name = board.gm ? `${kind} ${n + 1}` : kind;
    const buttons = door.window ? { "make-door": true } : { open: !door.is_open, close: door.is_open };
    return { id: door.id, name, details, away: metresTo(board, middleOf(door)), buttons };
  });
  const markers = board.markers.map(({ id, name, at, details }) => {
    return { id, name, details: [...details, whereIs(board, at)].filter(Boolean).join(" · "), away: metresTo(board, at), buttons: { marker: true } };
  });
  return [tokens, markers, doors].flatMap((rows) => rows.sort((a, b) => a.away - b.away));
}

// A button with aria-controls folds that drawer, and only one is open at a time.
function startDrawers(board) {
  const buttons = board.all("[data-do=drawer]");
  board.openDrawer = (name) => {
    for (const button of buttons) {
      const drawer = board.element.querySelector(`#${button.getAttribute("aria-controls")}`);
      if (drawer.contains(document.activeElement)) button.focus();
      drawer.hidden = button.value !== name;
      button.setAttribute("aria-expanded", !drawer.hidden);
    }
    board.emit("drawer", name);
  };
  board.onButton("drawer", (button, event) => {
    board.openDrawer(button.getAttribute("aria-expanded") === "true" ? null : button.value);
    if (!event.detail) board.element.querySelector(".board-drawer:not([hidden])")?.focus();
  });
  board.onButton("fold", () => board.openDrawer(null));
  board.on("escape", () => board.openDrawer(null));
}

export function startRoster(board) {
  startDrawers(board);
  const list = board.part("list");
  const items = new Map();

  // Rows are kept and refilled, so that the focus survives other people's moves.
  function fillIn() {
    if (list.closest("[hidden]") || !board.state.map) return;
    const [rows, focused, origin] = [rowsOf(board), document.activeElement, originOf(board)];
    board.part("origin").textContent = origin ? board.words.origin.replace("{who}", () => board.piece(origin).name) : "";
    for (const [id, item] of items) if (!rows.some((row) => row.id === id)) items.delete(id) && item.remove();
    rows.forEach(({ id, name, details, buttons }, n) => {
      if (!items.has(id)) items.set(id, board.part("row").content.firstElementChild.cloneNode(true));
      const item = items.get(id);
      item.querySelector("b").textContent = name;
      item.querySelector("small").textContent = details;
      for (const button of item.querySelectorAll("button")) {
        Object.assign(button, { hidden: !buttons[button.dataset.do], value: id });
        button.setAttribute("aria-label", `${button.textContent} · ${name}`);
      }
      if (list.children[n] !== item) list.insertBefore(item, list.children[n] ?? null);
    });
    if (list.contains(focused)) (focused.hidden ? focused.parentElement.querySelector("button:not([hidden])") : focused).focus();
  }
  for (const name of ["tokens", "pieces", "sight", "pins", "select", "drawer"]) board.on(name, fillIn);

  const onToken = (name, handler) => board.onButton(name, ({ value }) => board.token(value) && handler(board.token(value)));
  onToken("select", (token) => {
    board.select(token);
    board.find(token);
    board.say(describe(board, token));
  });
  onToken("target", (token) => {
    board.openDrawer(null);
    board.emit("tap", token, board.placeOf(token));
  });
  onToken("move", (token) => {
    board.openDrawer(null);
    board.emit("move", token);
    board.camera.bringIntoView(board.placeOf(token));
    board.surface.focus();
    board.say(board.words.stepping);
  });
  board.onButton("marker", ({ value }) => {
    const marker = board.markers.find(({ id }) => id === value);
    board.openDrawer(null);
    board.useTool("move");
    board.choose(marker);
    board.camera.bringIntoView(marker.at);
    board.element.querySelector(`[data-board-${marker.link ? "link" : "pin"}] button:not([hidden])`).focus();
    marker.open?.();
  });
  for (const name of ["open", "close", "make-door"]) {
    board.onButton(name, ({ value }) => useDoor(board, doorsOf(board).find((door) => door.id === value)));
  }
}
