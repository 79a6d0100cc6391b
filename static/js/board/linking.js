// The GM's tool that joins two maps, with a tap on each, and the GM's part of a link's card.
import { drawLink } from "./links.js";
import { rounded } from "./signals.js";
import { optionsOf } from "./strokes.js";

function startTool(board) {
  const options = optionsOf(board, "link");
  let first = null; // The end that has been tapped, and the map that it `leadsTo`.

  async function begin(point) {
    const [map, leadsTo] = [board.state.map.id, options.far_map?.selectedOptions[0]];
    if (!leadsTo) return;
    first = { map, ...rounded(point), leadsTo: leadsTo.value };
    board.say(board.words.linking.replace("{map}", () => leadsTo.text));
    if (leadsTo.value !== map && (await board.act("open_map", { map: leadsTo.value }))?.error) first = null;
  }
  async function finish(point) {
    const [{ leadsTo, ...near }, { x, y }] = [first, rounded(point)];
    if (board.state.map.id === near.map && leadsTo !== near.map) return; // The other has yet to come.
    const traits = { kind: options.kind.value, secret: options.secret.checked };
    board.useTool("move");
    await board.act("link_maps", { ...near, far_map: board.state.map.id, far_x: x, far_y: y, ...traits });
  }
  board.addTool("link", {
    taps: true,
    up: (point) => (first ? finish : begin)(board.onMap(point)),
    leave: () => (first = null),
    draw: (context) => first?.map === board.state.map.id && drawLink(board, context, { ...first, kind: options.kind.value }, true),
  });
}

function startCard(board) {
  const card = board.part("link");
  const { secret, locked } = card.elements;
  let link, named;
  function fillIn() {
    [secret.checked, locked.checked] = [link.secret, link.locked];
    card.classList.toggle("secret", link.secret);
    card.querySelector("[data-do=find-link]").hidden = !link.secret || !board.state.map.shown;
    card.querySelector("[data-do=look-beyond]").hidden = link.leads_to.id === board.state.map.id;
  }
  board.on("link-card", (...shown) => {
    [link, named] = shown;
    fillIn();
  });
  const edit = (values, which = named) => board.act("edit_link", { ...which, ...values });
  for (const box of [secret, locked]) box.addEventListener("change", async () => (await edit({ [box.name]: box.checked }))?.error && fillIn());
  board.onButton("find-link", () => edit({ found: true }));
  board.onButton("look-beyond", () => board.act("open_map", { map: link.leads_to.id }));
  board.onButton("move-link", () => {
    const which = named;
    board.askForPlace(board.marker.name, (place) => edit(place, which));
  });
  board.onButton("remove-link", () => {
    board.act("remove_link", { link: link.id });
    board.surface.focus();
  });
}

export function start(board) {
  startTool(board);
  startCard(board);
}
