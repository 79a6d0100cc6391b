// The GM's own controls: the tool bar's fold, placing creatures, the selected token's card, and undo.
import { usesRealDice } from "../table/dice.js";
import { keep, recall } from "../table/kept.js";
import { rounded } from "./signals.js";
import { stateOf } from "./roster.js";
import { faceAddress } from "./sprites.js";

// The tools for building stay out for as long as the GM leaves them so.
function startFold(board) {
  const button = board.element.querySelector("[data-do=more]");
  button.setAttribute("aria-expanded", Boolean(recall("board-tools")));
  button.addEventListener("click", () => {
    const opens = button.getAttribute("aria-expanded") !== "true";
    button.setAttribute("aria-expanded", opens);
    keep("board-tools", opens || null);
  });
}

function startPlacing(board) {
  board.askForPlace = (name, then, tool = "place") => {
    board.addTool(tool, {
      taps: true,
      up(point) {
        board.useTool("move");
        then(rounded(board.onMap(point)));
      },
    });
    board.openDrawer(null);
    board.useTool(tool);
    board.say(board.words.placing.replace("{who}", () => name));
    board.surface.focus();
  };
  // From the card of a sentence's foes.
  board.placeFoes = (fields) => {
    const options = board.element.querySelector("[data-tool-options=foes]");
    const [button, foes, counts] = ["button", "foes", "counts"].map((name) => fields.getAll(name));
    const who = foes.map((name, n) => (counts[n] === "1" ? name : `${counts[n]} × ${name}`)).join(", ");
    options.reset();
    options.querySelector("b").textContent = who;
    const more = () => ({ ask: fields.has("ask"), fight: options.elements.fight.checked, ...(usesRealDice() && { faces: "" }) });
    board.askForPlace(who, (place) => board.act("place_foes", { button, foes, counts, map: board.state.map.id, ...place, ...more() }, who), "foes");
  };
}

function startTray(board) {
  const tray = board.part("tray");

  function waiting() {
    const placed = new Set(board.tokens.map((token) => token.creature));
    return Object.entries(board.state.pieces ?? {}).filter(([id]) => !placed.has(id));
  }
  const party = () => Object.entries(board.state.pieces ?? {}).filter(([, piece]) => piece.in_party && !piece.absent);

  let listed;
  function fillIn() {
    const rows = waiting();
    board.part("waiting").textContent = rows.filter(([, piece]) => !piece.elsewhere).length || "";
    board.part("party").hidden = !party().length;
    board.part("nobody").hidden = rows.length > 0;
    const listing = JSON.stringify(rows.map(([id, piece]) => [id, piece.name, piece.hidden, piece.elsewhere, faceAddress(piece)]));
    if (listing === listed) return;
    listed = listing;
    tray.replaceChildren(
      ...rows.map(([id, piece]) => {
        const button = board.part("creature").content.firstElementChild.cloneNode(true);
        const [face, name, where, secret] = button.children;
        button.value = id;
        face.classList.add(`hue-${piece.hue}`);
        face.src = faceAddress(piece);
        name.textContent = piece.name;
        where.textContent = piece.elsewhere?.name ?? "";
        secret.hidden = !piece.hidden;
        return button;
      }),
    );
  }
  for (const name of ["tokens", "pieces"]) board.on(name, fillIn);

  function choose(creatures, name) {
    board.askForPlace(name, (place) => {
      board.act("place_tokens", { map: board.state.map.id, creatures, ...place });
      // Back to the tray while a side is being laid out one by one.
      if (creatures.length === 1 && waiting().some(([id, piece]) => id !== creatures[0] && !piece.elsewhere)) board.openDrawer("tray");
    });
  }
  // Those already on the map are brought along, which moves the party as one.
  board.onButton("party", ({ dataset }) => choose(party().map(([id]) => id), dataset.who));
  board.onButton("place", ({ value }) => choose([value], board.state.pieces[value].name));
}

function startCard(board) {
  const card = board.part("card");
  const { size, appears } = card.elements;
  const button = (name) => card.querySelector(`[data-do=${name}]`);

  function fillIn() {
    const token = board.selected;
    card.hidden = !token || board.toolName !== "move";
    if (!token) return;
    const piece = board.piece(token);
    card.classList.toggle("secret", Boolean(piece.hidden));
    card.querySelector("b").textContent = piece.name;
    const unseen = !piece.in_party && !piece.hidden && !token.seen ? ` · ${board.words.unseen}` : "";
    card.querySelector("small").textContent = stateOf(board, token) + unseen;
    card.querySelector("[data-open-sheet]").dataset.sheet = token.creature;
    size.value = token.size;
    appears.checked = token.appears;
    button("reveal").hidden = !piece.hidden;
    appears.parentElement.hidden = !piece.hidden || board.state.map.fog === "none";
    button("hide").hidden = piece.in_party || piece.hidden;
    button("send").hidden = !token.awaited;
  }
  for (const name of ["select", "tokens", "pieces", "tool", "map"]) board.on(name, fillIn);

  card.addEventListener("change", async ({ target }) => {
    const value = target === appears ? appears.checked : size.value;
    const answer = await board.act("edit_token", { token: board.selected.id, [target.name]: value });
    if (!answer || answer.error) fillIn();
  });
  const show = (hidden) => board.act("show_enemy", { creature: board.selected.creature, hidden });
  const remove = () => board.selected && board.act("remove_token", { token: board.selected.id });
  board.onButton("reveal", () => show(false));
  board.keepClear(() => !card.hidden && board.selected && board.bodyOf(board.selected));
  board.onButton("send", () => board.act("send_to_token", { token: board.selected.id }));
  board.onButton("hide", () => show(true));
  board.onButton("remove", () => {
    remove();
    board.surface.focus();
  });
  board.surface.addEventListener("keydown", ({ key }) => key === "Delete" && board.toolName === "move" && remove());
}

function startUndo(board) {
  const button = board.element.querySelector("[data-do=undo]");
  let asked;
  board.on("board_undo", (next) => {
    button.disabled = !next;
    button.title = [button.getAttribute("aria-label"), next?.title].filter(Boolean).join(" · ");
  });
  async function undo() {
    const next = board.state.board_undo;
    if (!next || next.seq === asked) return;
    asked = next.seq;
    const answer = await board.act("undo", { entry: next.seq, preview: true });
    if (answer && !answer.error) board.say(board.words.undone.replace("{what}", () => next.title));
    asked = null;
  }
  board.onButton("undo", undo);
  document.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
    const typing = event.target.closest("input:not([type=checkbox], [type=radio]), textarea, dialog");
    if (!isUndo || typing || !board.camera.visible) return;
    event.preventDefault();
    undo();
  });
}

export function start(board) {
  startFold(board);
  startPlacing(board);
  startTray(board);
  startCard(board);
  startUndo(board);
}
