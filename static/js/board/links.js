// Stairs and doors that lead to another map, and the card from which they are taken.
import { BAD, EMBER, fill, NIGHT, pill, SECRET, stroke, TEXT } from "./ink.js";

const GLYPHS = { stairs: new Path2D("M-8 8V3H-3V-2H2V-7H8V8Z"), door: new Path2D("M-8 8V-8H2V-4M2 4V8H-8M-2 0H9M6-3L9 0L6 3") };
const SMALLEST_PX = 18;
const NAMED_FROM_PX = 26;
const REACH = 1.1; // As in travelling.py.

export function drawLink(board, context, { x, y, kind, secret, locked }, isChosen) {
  const side = Math.max(board.grid.cell * 0.8, SMALLEST_PX / board.scale);
  context.save();
  context.translate(x, y);
  context.scale(side / 28, side / 28);
  context.beginPath();
  context.roundRect(-14, -14, 28, 28, 6);
  fill(context, `${NIGHT}d8`);
  stroke(context, isChosen ? TEXT : secret ? SECRET : locked ? BAD : EMBER, 1.5, secret ? [4, 3] : []);
  Object.assign(context, { lineCap: "round", lineJoin: "round" }).setLineDash([]);
  context.stroke(GLYPHS[kind]);
  context.restore();
}

// With a tick for those who would go: the ones next to it, or else the whole party.
function travellers(board, link) {
  const gap = (token) => Math.max(Math.abs(token.x - link.x), Math.abs(token.y - link.y)) / board.grid.cell;
  const isNear = (token) => gap(token) <= token.size / 2 + REACH;
  const isOfParty = (token) => board.piece(token).in_party && !board.piece(token).absent;
  const movable = board.tokens.filter((token) => board.piece(token).movable && !token.awaited);
  const offered = movable.filter((token) => !board.gm || isOfParty(token) || isNear(token));
  const likely = [(it) => board.gm && gap(it) < 0.5, (it) => isNear(it) && (!board.gm || isOfParty(it)), isNear, () => true];
  const ticked = likely.map((test) => offered.filter(test)).find((each) => each.length);
  return offered.map((token) => ({ id: token.creature, name: board.piece(token).name, ticked: ticked.includes(token) }));
}

function startCard(board) {
  const card = board.part("link");
  const who = board.part("travellers");
  const chosen = () => (board.toolName === "move" && board.marker?.link) || null;
  const named = () => ({ link: chosen().id, far: chosen().far });
  let listed;

  function fillIn() {
    const link = chosen();
    card.hidden = !link;
    if (!link) return (listed = null);
    card.querySelector("b").textContent = board.marker.name;
    const rows = board.state.map.shown ? travellers(board, link) : [];
    who.hidden = rows.length < (board.gm ? 1 : 2);
    card.querySelector("[data-do=take-link]").hidden = !rows.length;
    const listing = JSON.stringify([board.marker.id, rows]);
    if (listing !== listed) who.replaceChildren(...rows.map(choiceFor));
    listed = listing;
    board.emit("link-card", link, named());
  }
  function choiceFor({ id, name, ticked }) {
    const choice = card.querySelector("template").content.firstElementChild.cloneNode(true);
    Object.assign(choice.firstChild, { value: id, checked: ticked });
    choice.append(name);
    return choice;
  }
  for (const name of ["marker", "sight", "tokens", "pieces", "tool"]) board.on(name, fillIn);
  board.keepClear(() => chosen() && { at: board.marker.at });
  board.onButton("take-link", async () => {
    const creatures = new FormData(card).getAll("creatures");
    if ((await board.act("take_link", { ...named(), creatures }, board.marker.name))?.error) return;
    board.choose(null);
    board.surface.focus();
  });
  board.on("dropped", (cell) => board.markerAt(cell)?.link && board.choose(board.markerAt(cell)));
}

export function start(board) {
  const links = () => board.state.sight?.links ?? [];
  const idOf = ({ id, far }) => `${id}-${far}`;
  const nameOf = ({ kind, leads_to: beyond }) => [board.words[kind], beyond?.name].filter(Boolean).join(" → ");
  board.addLayer(72, (context) => {
    for (const link of links()) {
      drawLink(board, context, link, idOf(link) === board.marker?.id);
      const px = 1 / board.scale;
      if (link.leads_to && board.grid.cell > NAMED_FROM_PX * px) pill(context, link.leads_to.name, [link.x, link.y + board.grid.cell * 0.4 + 10 * px], 11 * px);
    }
  });
  if (board.readOnly) return;
  const detailsOf = ({ secret, locked }) => [secret && board.words.secret, locked && board.words.locked];
  board.addMarkers(() => links().map((link) => ({ id: idOf(link), at: [link.x, link.y], size: 1, name: nameOf(link), details: detailsOf(link), link })));
  startCard(board);
}
