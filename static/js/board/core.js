// What the board's parts and plug-ins share: the sections sent by the server, the view and the tools.
// Points are [x, y] in the map's units.
import { clearNotice, notify } from "../table/notices.js";
import { send } from "../table/outbox.js";
import { showPopup } from "../table/popup.js";
import { Camera } from "./camera.js";
import { gridOf } from "./grid.js";
import { Painter, TOKENS } from "./painter.js";

const SAID_MS = 6000;
const REACH_PX = 22;
const NO_MAP = { grid: "none", cell: 100, offset: [0, 0], metres: 1 };
const decimals = new Intl.NumberFormat(document.documentElement.lang, { maximumFractionDigits: 1 });

export class Board {
  state = {};
  // Where tokens are drawn instead of where they stand: held, or dropped and not yet confirmed.
  displaced = new Map();
  tool = {};
  #tools = {};
  #handlers = {};
  #texts = {};
  #markers = [];
  #selectedId;
  #markerId;
  #saidTimer;

  constructor(element) {
    this.element = element;
    this.gm = "gm" in element.dataset;
    this.readOnly = "readOnly" in element.dataset;
    this.words = this.part("words").dataset;
    this.surface = this.part("surface");
    this.camera = new Camera(this);
    this.painter = new Painter(this);
    this.#read();
    new MutationObserver((changes) => {
      if (changes.some(({ target }) => target.matches(".panel, [data-board]"))) this.#read();
    }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-json"] });
    this.part("options")?.append(...this.all("[data-tool-options]"));
    element.addEventListener("click", (event) => {
      const name = event.target.closest("[data-tool]")?.dataset.tool;
      if (!name) return;
      this.useTool(name === this.toolName ? "move" : name);
      if (!event.detail) this.surface.focus();
    });
  }

  part = (name) => this.element.querySelector(`[data-board-${name}]`);
  all = (selector) => [...this.element.querySelectorAll(selector)];

  #read() {
    const texts = {};
    for (const { dataset, parentElement } of document.querySelectorAll("template[data-board]:not([data-key])")) {
      // A section that comes row by row is an empty list or object, then its rows.
      const [start, end] = dataset.json;
      const rows = [...parentElement.querySelectorAll("[data-key]")].map(({ dataset: { key, json } }) => (start === "{" ? `"${key}":${json}` : json));
      texts[dataset.board] = rows.length ? `${start}${rows}${end}` : dataset.json;
    }
    const changed = Object.keys({ ...texts, ...this.#texts }).filter((name) => texts[name] !== this.#texts[name]);
    const former = this.state.map?.id;
    this.#texts = texts;
    for (const name of changed) this.state[name] = JSON.parse(texts[name] ?? "null");
    if (this.state.map?.id !== former) {
      this.tool.cancel?.();
      this.displaced.clear();
      this.previewing = null;
    }
    this.grid = gridOf({ ...NO_MAP, ...this.state.map, ...this.previewing });
    if (this.#selectedId && !this.selected) this.select(null);
    if (this.#markerId && !this.marker) this.choose(null);
    for (const name of changed) this.emit(name, this.state[name]);
    if (changed.length) this.redraw(changed.every((name) => ["tokens", "pieces"].includes(name)) ? TOKENS : 0);
  }

  // A section's handler is also called at once, if the section is there.
  on(name, handler) {
    (this.#handlers[name] ??= []).push(handler);
    if (this.state[name]) handler(this.state[name]);
  }

  emit(name, ...values) {
    for (const handler of this.#handlers[name] ?? []) handler(...values);
  }

  onButton(name, handler) {
    this.element.addEventListener("click", (event) => {
      const button = event.target.closest(`[data-do=${name}]`);
      if (button) handler(button, event);
    });
  }

  // CSS pixels per unit, of the canvas being painted if there is one.
  get scale() {
    return this.painter.scale ?? this.camera.scale;
  }

  centre = () => [this.camera.x, this.camera.y];
  redraw = (order = 0) => this.painter.redraw(order);
  addLayer = (order, draw) => this.painter.addLayer(order, draw);

  previewGrid(settings) {
    this.previewing = settings;
    this.grid = gridOf({ ...NO_MAP, ...this.state.map, ...settings });
    this.redraw();
  }

  metres(value) {
    return value < 1000 ? `${decimals.format(value)}\u00a0m` : `${decimals.format(value / 1000)}\u00a0km`;
  }

  get tokens() {
    return (this.state.tokens ?? []).filter(this.piece);
  }

  piece = (token) => this.state.pieces?.[token.creature];
  token = (id) => this.tokens.find((token) => token.id === id) ?? null;
  placeOf = (token) => this.displaced.get(token.id) ?? [token.x, token.y];

  get selected() {
    return this.token(this.#selectedId);
  }

  // The token that the seat would move now: the one whose turn it is, or its first.
  get own() {
    const movable = this.tokens.filter((token) => this.piece(token).movable);
    return movable.find((token) => this.piece(token).active) ?? (this.gm ? null : (movable[0] ?? null));
  }

  select(token) {
    if (token?.id === this.#selectedId) return;
    this.#selectedId = token?.id;
    this.emit("select", token);
    this.redraw(TOKENS);
  }

  // Among tokens that share a cell, the one that can be moved, then the one that stands.
  tokenAt([x, y]) {
    const found = this.tokens.flatMap((token) => {
      const [place, piece] = [this.placeOf(token), this.piece(token)];
      const away = Math.hypot(place[0] - x, place[1] - y);
      const radius = (token.size * this.grid.cell) / 2;
      if (away > Math.max(radius, (this.gm ? REACH_PX / 2 : REACH_PX) / this.scale)) return [];
      return { token, rank: [away > radius, !piece.movable, piece.fallen, Math.round(away)] };
    });
    found.sort((a, b) => a.rank.map((each, n) => each - b.rank[n]).find(Boolean) ?? 0);
    return found[0]?.token ?? null;
  }

  // Pins and stairs. Each has an `id`, a `name`, its `details`, where it is `at` and its `size` in cells.
  addMarkers = (source) => this.#markers.push(source);

  get markers() {
    return this.#markers.flatMap((source) => source());
  }

  // The one whose card is open.
  get marker() {
    return (this.#markerId && this.markers.find(({ id }) => id === this.#markerId)) || null;
  }

  choose(marker) {
    if (marker?.id === this.#markerId) return;
    this.#markerId = marker?.id;
    this.emit("marker");
    this.redraw();
  }

  markerAt([x, y]) {
    const away = ({ at }) => Math.hypot(at[0] - x, at[1] - y);
    const near = this.markers.filter((each) => away(each) <= Math.max((each.size * this.grid.cell) / 2, REACH_PX / this.scale));
    return near.sort((a, b) => away(a) - away(b))[0] ?? null;
  }

  onMap([x, y]) {
    const { width, height } = this.state.map;
    return [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)];
  }

  addTool(name, tool) {
    this.#tools[name] = tool;
    if (name === this.toolName) this.tool = tool;
  }

  useTool(name) {
    if (name !== this.toolName) this.tool.leave?.();
    [this.toolName, this.tool] = [name, this.#tools[name] ?? {}];
    this.element.dataset.using = name;
    for (const button of this.all("[data-tool]")) button.setAttribute("aria-pressed", button.dataset.tool === name);
    for (const options of this.all("[data-tool-options]")) {
      options.hidden = !options.dataset.toolOptions.split(" ").includes(name);
    }
    this.say(this.element.querySelector(`[data-tool="${name}"]`)?.dataset.hint ?? "");
    this.emit("tool", name);
    this.redraw();
  }

  // Resolves to the server's answer, with `error` if refused; to null if the sender gives up.
  async act(action, values, label = this.words.map) {
    const fields = Object.entries(values).flatMap(([name, value]) => [value].flat().map((each) => [name, String(each)]));
    clearNotice();
    const answer = await send(action, fields, label);
    if (answer?.preview) showPopup(answer.preview);
    else if (answer?.error) {
      const run = () => this.act(action, { ...values, anyway: true }, label);
      notify(answer.error, { refusal: true, retry: answer.retry && { label: answer.retry, run } });
    } else if (answer?.warnings?.length) notify(answer.warnings.join(" "));
    return answer;
  }

  say(text) {
    const status = this.part("status");
    status.textContent = text;
    clearTimeout(this.#saidTimer);
    this.#saidTimer = setTimeout(() => (status.textContent = ""), SAID_MS + 30 * text.length);
  }
}
