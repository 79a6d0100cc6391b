// Which part of the map is in view: its centre, and CSS pixels per unit.
const LARGEST_CELL_PX = 260;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  width = 0;
  height = 0;
  covered = 0; // Pixels under cards, at the foot. The map's edge may be lifted clear of them.

  constructor(board) {
    this.board = board;
    new ResizeObserver(([{ contentRect }]) => {
      this.visible = contentRect.width > 0 && contentRect.height > 0;
      if (!this.visible) return;
      [this.width, this.height] = [contentRect.width, contentRect.height];
      board.emit("resize");
      board.redraw();
    }).observe(board.surface);
  }

  toMap = ([x, y]) => [this.x + (x - this.width / 2) / this.scale, this.y + (y - this.height / 2) / this.scale];
  toScreen = ([x, y]) => [(x - this.x) * this.scale + this.width / 2, (y - this.y) * this.scale + this.height / 2];
  scaleFor = (width, height) => Math.min(this.width / width, this.height / height);

  #allowed(scale) {
    const { width, height, cell } = this.board.state.map;
    const whole = this.scaleFor(width, height);
    return clamp(scale, whole * (this.covered ? 0.2 : 0.6), Math.max(LARGEST_CELL_PX / cell, whole * 4));
  }

  moveTo(point, scale = this.scale) {
    if (!this.board.state.map || !this.width) return;
    this.scale = this.#allowed(scale);
    this.x = this.board.onMap(point)[0];
    this.y = clamp(point[1], 0, this.board.state.map.height + this.covered / 2 / this.scale);
    this.board.painter.follow();
  }

  pan(dx, dy) {
    this.moveTo([this.x - dx / this.scale, this.y - dy / this.scale]);
  }

  // What is under the pixel `at` stays there.
  zoom(factor, at = [this.width / 2, this.height / 2]) {
    if (!this.board.state.map) return;
    const [[x, y], scale] = [this.toMap(at), this.#allowed(this.scale * factor)];
    this.moveTo([x - (at[0] - this.width / 2) / scale, y - (at[1] - this.height / 2) / scale], scale);
  }

  shows(point, margin = 0) {
    const [x, y] = this.toScreen(point);
    return x >= margin && y >= margin && x <= this.width - margin && y <= this.height - margin;
  }

  bringIntoView(point) {
    if (!this.shows(point, Math.min(70, this.height / 4))) this.moveTo(point);
  }
}
