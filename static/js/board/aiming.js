// Tapping a token targets it. The page's own attack card is borrowed, and laid over the board.
import { clearNotice } from "../table/notices.js";
import { refetchFragments } from "../table/opened.js";
import { BAD, trace } from "./ink.js";
import { OVERLAYS } from "./painter.js";

const CORNERS = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

const hiddenField = ([name, value]) => Object.assign(document.createElement("input"), { type: "hidden", name, value });

export function start(board) {
  const sheet = board.part("sheet");
  const close = board.element.querySelector("[data-board-plugin=aiming]").content.firstElementChild;
  const home = document.createComment("");
  let panel = null;
  let onDrawn = null;
  let template = null; // The one that picked the card's targets: its `area`, and the `creatures` inside.

  const chosen = () => (panel?.querySelector("form") ? new FormData(panel.querySelector("form")).getAll("target") : []);
  const targets = () => board.tokens.filter((token) => chosen().includes(token.creature));

  function putBack() {
    if (!panel) return;
    if (sheet.contains(document.activeElement)) board.surface.focus();
    home.replaceWith(panel);
    close.remove();
    panel = null;
    board.redraw(OVERLAYS);
  }

  // The targets that a template picked go with it, and the card chooses again.
  function dismiss() {
    const form = document.getElementById("attack");
    putBack();
    if (template && form) {
      form.elements.several.checked = false;
      for (const field of form.querySelectorAll("[name=target]")) field.remove();
      refetchFragments();
    }
    template = null;
  }

  // Whose turn it is, if the seat plays it, or else the selected token's. With none, the card chooses.
  function attacker() {
    const { pieces } = board.state;
    const selected = board.selected?.creature;
    return [selected, ...Object.keys(pieces)].find((id) => pieces[id]?.active && pieces[id].movable) ?? selected;
  }

  function aim(creatures, then, from = null) {
    const form = document.getElementById("attack");
    if (!form || !board.state.map?.shown) return;
    const before = new FormData(form);
    const by = attacker() ?? (board.gm && before.get("attacker"));
    if (!panel) {
      panel = form.parentElement;
      panel.replaceWith(home);
      sheet.append(panel, close);
    }
    // These stand in for the card's choices until the server has drawn them again.
    const fields = [["aimed", "true"], ...creatures.map((id) => ["target", id]), ...(by ? [["attacker", by]] : [])];
    const kept = !by || by === before.get("attacker") ? ["weapon", "offered"] : [];
    for (const name of kept) if (before.has(name)) fields.push([name, before.get(name)]);
    const request = Object.assign(document.createElement("span"), { id: "aim" });
    request.append(...fields.map(hiddenField));
    form.querySelector("#attack-choices").replaceChildren(request);
    form.elements.several.checked = creatures.length > 1;
    [onDrawn, template] = [then, from];
    clearNotice();
    refetchFragments();
  }

  const aimWith = (picked) => (picked.creatures.length ? aim(picked.creatures, null, picked) : dismiss());

  function followTemplate() {
    if (!template) return;
    const { area, creatures } = template;
    const inside = board.state.marks?.marks.find((mark) => mark.id === area)?.inside ?? [];
    if (String(inside) !== String(creatures)) aimWith({ area, creatures: panel ? inside : [] });
  }

  // A tap on a friend is more likely meant to look or to select, unless the card is already out.
  function isMeant(token) {
    const [by, piece] = [attacker(), board.piece(token)];
    if (token.creature === by || piece.side === "neutral") return false;
    if (!board.gm) return !piece.movable && (piece.enemy || Boolean(panel));
    return Boolean(by) && (piece.enemy !== board.state.pieces[by].enemy || (Boolean(panel) && board.state.pieces[by].active));
  }

  board.on("tap", (token) => (token && isMeant(token) ? aim([token.creature]) : dismiss()));
  board.onButton("target", ({ value }) => {
    if (board.token(value)) aim([board.token(value).creature], () => panel.querySelector(".main").focus());
  });
  document.addEventListener("board:targets", ({ detail }) => aimWith(detail));
  board.on("marks", followTemplate);
  board.keepClear(() => targets().map(board.bodyOf));
  document.addEventListener("input", ({ target }) => target.matches("#attack [name=target]") && (template = null));

  close.addEventListener("click", dismiss);
  document.addEventListener("action:done", ({ target }) => target.id === "attack" && dismiss(), true);
  board.on("escape", dismiss);
  let mapId = board.state.map?.id;
  board.on("map", (map) => {
    if (!map?.shown || map.id !== mapId) dismiss();
    mapId = map?.id;
  });
  new MutationObserver(() => document.body.dataset.shown === "board" || putBack()).observe(document.body, { attributeFilter: ["data-shown"] });
  new MutationObserver(() => {
    board.redraw(OVERLAYS);
    board.uncover();
    if (!panel || panel.querySelector("#aim")) return;
    if (!panel.querySelector("form")) return putBack();
    // The card hides the fold's title here, and must still name a targeted ally.
    for (const fold of panel.querySelectorAll("[id^=bystanders-]")) fold.open = true;
    onDrawn?.();
    onDrawn = null;
  }).observe(sheet, { subtree: true, childList: true, attributeFilter: ["checked"] });

  board.addLayer(OVERLAYS, (context) => {
    for (const token of targets()) {
      const [[x, y], px] = [board.placeOf(token), 1 / board.scale];
      const half = (token.size * board.grid.cell) / 2 + 3 * px;
      for (const [dx, dy] of CORNERS) {
        const [cornerX, cornerY] = [x + dx * half, y + dy * half];
        trace(context, [[x + (dx * half) / 2, cornerY], [cornerX, cornerY], [cornerX, y + (dy * half) / 2]], BAD, 3 * px);
      }
    }
  });
}
