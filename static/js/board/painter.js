// Paints the layers, and only when one changes. While the view moves, the painted canvases are
// slid by CSS over a coarse copy of the whole map, and painted again once it rests.
import { FOG } from "./ink.js";

export const TOKENS = 80;
export const OVERLAYS = 90;
const MARGIN_PX = 96;
const REST_MS = 140;
const PAUSE_MS = 350; // With a finger still down.
const OVERVIEW_PX = 1024;
const OVERVIEW_AFTER_MS = 350;
const MOST_PIXELS = 5e6;
// In motion, painting may take one part in so many of the time.
const PAINTING_SHARE = 25;

class Sheet {
  constructor(surface, from, to) {
    this.canvas = surface.appendChild(document.createElement("canvas"));
    // Without a graphics card, Chromium copies a 2D canvas at every frame, even if it has only slid.
    this.shown = globalThis.OffscreenCanvas && this.canvas.getContext("bitmaprenderer", { alpha: from > 0 });
    this.context = (this.shown ? new OffscreenCanvas(1, 1) : this.canvas).getContext("2d", { alpha: from > 0 });
    Object.assign(this, { from, to });
  }

  // `area` is [left, top, width, height] in map units, and `density` canvas pixels per unit.
  paint(layers, area, density) {
    const { context } = this;
    const [width, height] = area.slice(2).map((side) => Math.max(1, Math.round(side * density)));
    for (const canvas of [this.canvas, context.canvas]) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    }
    Object.assign(this, { area, density, stale: false });
    context.resetTransform();
    context.fillStyle = FOG;
    context[this.from ? "clearRect" : "fillRect"](0, 0, width, height);
    context.setTransform(density, 0, 0, density, -area[0] * density, -area[1] * density);
    for (const { order, draw } of layers) {
      if (order < this.from || order >= this.to) continue;
      context.save();
      context.beginPath();
      try {
        draw(context, this);
      } catch (error) {
        reportError(error);
      }
      context.restore();
    }
    this.shown?.transferFromImageBitmap(context.canvas.transferToImageBitmap());
  }

  place(camera) {
    if (!this.area) return;
    const [x, y] = camera.toScreen(this.area).map((px) => Math.round(px * devicePixelRatio) / devicePixelRatio);
    this.canvas.style.transform = `translate(${x}px, ${y}px) scale(${camera.scale / this.density})`;
  }
}

export class Painter {
  #layers = [];
  #frame;
  #restTimer;
  #overviewTimer;
  #moving = false;
  #nextPaintAt = 0;

  constructor(board) {
    this.board = board;
    this.overview = new Sheet(board.surface, 0, OVERLAYS);
    this.ground = new Sheet(board.surface, 0, TOKENS);
    this.top = new Sheet(board.surface, TOKENS, Infinity);
    this.addLayer(OVERLAYS, (context) => board.tool.draw?.(context));
  }

  addLayer(order, draw) {
    this.#layers = [...this.#layers, { order, draw }].sort((a, b) => a.order - b.order);
    this.redraw(order);
  }

  redraw(order) {
    this.top.stale = true;
    if (order < TOKENS) this.ground.stale = true;
    if (order < OVERLAYS) this.overview.stale = true;
    this.#ask();
  }

  redrawGround() {
    this.ground.stale = this.overview.stale = true;
    this.#ask();
  }

  // The camera has moved.
  follow() {
    this.#moving = true;
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => {
      this.#moving = false;
      // A short slide leaves the canvases as sharp as they were.
      if (this.ground.scale !== this.board.camera.scale || this.#isOutrun()) this.ground.stale = true;
      this.redraw(OVERLAYS);
    }, this.board.pressed ? PAUSE_MS : REST_MS);
    this.#ask();
  }

  // The camera has jumped: there is nothing worth sliding.
  cut() {
    clearTimeout(this.#restTimer);
    this.#moving = false;
    this.overview.canvas.hidden = true;
    this.redraw(0);
  }

  #ask() {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = null;
      if (this.board.state.map && this.board.camera.visible) this.#paint();
    });
  }

  #paint() {
    const { camera } = this.board;
    const began = performance.now();
    if (this.#moving && began >= this.#nextPaintAt && this.#isOutrun()) this.ground.stale = this.top.stale = true;
    const due = this.ground.stale && (!this.#moving || began >= this.#nextPaintAt);
    const [width, height] = [camera.width + 2 * MARGIN_PX, camera.height + 2 * MARGIN_PX];
    const sharpness = Math.min(devicePixelRatio, 2, Math.sqrt(MOST_PIXELS / (width * height)));
    const area = [...camera.toMap([-MARGIN_PX, -MARGIN_PX]), width / camera.scale, height / camera.scale];
    if (due) {
      this.ground.scale = camera.scale;
      this.ground.paint(this.#layers, area, camera.scale * sharpness);
      // Timed after the frame, since a canvas puts off its work until then.
      setTimeout(() => (this.#nextPaintAt = began + (performance.now() - began) * PAINTING_SHARE));
    }
    if (this.top.stale) this.top.paint(this.#layers, area, camera.scale * sharpness);
    for (const sheet of [this.overview, this.ground, this.top]) sheet.place(camera);
    clearTimeout(this.#overviewTimer);
    if (this.overview.stale) this.#overviewTimer = setTimeout(() => this.#paintOverview(), OVERVIEW_AFTER_MS);
  }

  #isOutrun() {
    const { camera } = this.board;
    const [left, top, width, height] = this.ground.area ?? [0, 0, 0, 0];
    const [[x1, y1], [x2, y2]] = [camera.toScreen([left, top]), camera.toScreen([left + width, top + height])];
    return x1 > 0 || y1 > 0 || x2 < camera.width || y2 < camera.height || x2 - x1 > 2.5 * camera.width;
  }

  #paintOverview() {
    const { map } = this.board.state;
    if (!map) return;
    this.scale = OVERVIEW_PX / Math.max(map.width, map.height);
    this.overview.paint(this.#layers, [0, 0, map.width, map.height], this.scale);
    this.scale = undefined;
    this.overview.place(this.board.camera);
    this.overview.canvas.hidden = false;
  }
}
