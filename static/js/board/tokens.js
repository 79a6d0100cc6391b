// Draws the tokens, which glide to where they go, and those that other seats are dragging.
import { calm, disc, stroke, TEXT, trace } from "./ink.js";
import { OVERLAYS, TOKENS } from "./painter.js";
import { faceSprite, nameSprite, numberOf, SPRITE_SPAN } from "./sprites.js";

const GLIDE_MS = 160;
// A dragger repeats its signal every second, so one that is silent for longer has gone.
const GHOST_MS = 2500;
const SMALLEST_PX = 14;
const NAMED_FROM_PX = 34;

const same = (a, b) => a[0] === b[0] && a[1] === b[1];
const overlap = (a, b) => [0, 1].every((n) => a[n] < b[n] + b[n + 2] && b[n] < a[n] + a[n + 2]);

function followDrags(board) {
  const ghosts = (board.ghosts = new Map());
  function forget(id) {
    clearTimeout(ghosts.get(id)?.timer);
    ghosts.delete(id);
    board.redraw(OVERLAYS);
  }
  document.addEventListener("signal:drag", ({ detail: { token: id, x, y } }) => {
    const token = board.token(id);
    forget(id);
    if (token && x !== null) ghosts.set(id, { at: [x, y], from: [token.x, token.y], timer: setTimeout(forget, GHOST_MS, id) });
  });
  board.on("tokens", () => {
    for (const [id, { from }] of ghosts) {
      const token = board.token(id);
      if (!token || !same(from, [token.x, token.y])) forget(id);
    }
  });
  return ghosts;
}

export function startTokens(board) {
  const ghosts = followDrags(board);
  const glides = new Map();
  board.on("tokens", () => glides.forEach((_, id) => board.token(id) || glides.delete(id)));

  function drawnAt(token) {
    const to = ghosts.get(token.id)?.at ?? board.placeOf(token);
    const now = performance.now();
    const along = ({ from, to: end, began }) => {
      const left = Math.max(0, 1 - (now - began) / GLIDE_MS) ** 2;
      return end.map((each, axis) => each + (from[axis] - each) * left);
    };
    let glide = glides.get(token.id);
    if (!glide || calm.matches || token.id === board.held) glide = { from: to, to, began: -Infinity };
    else if (!same(glide.to, to)) glide = { from: along(glide), to, began: now };
    glides.set(token.id, glide);
    if (now - glide.began < GLIDE_MS) board.redraw(OVERLAYS);
    return along(glide);
  }

  // Those that matter most get their name first, and none covers another, or a face.
  function drawNames(context, drawn, { area, density }) {
    const size = Math.round(((board.readOnly ? 0.95 * parseFloat(getComputedStyle(document.documentElement).fontSize) : 11.5) * density) / board.scale);
    const taken = drawn.map(({ at: [x, y], width }) => [x - width / 4, y - width / 4, width / 2, width / 2]);
    for (const { token, piece, at, width, chosen } of drawn.reverse()) {
      if (!chosen && (width * board.scale < (board.readOnly ? 20 : NAMED_FROM_PX) || (piece.fallen && !piece.in_party))) continue;
      if (numberOf(piece) && token !== board.selected) continue;
      const sprite = nameSprite(piece, size);
      const [wide, high] = [sprite.width / density, sprite.height / density];
      const boxes = [at[1] + width / 2, at[1] - width / 2 - high].map((top) => [at[0] - wide / 2, top, wide, high]);
      const box = boxes.find((each) => !taken.some((other) => overlap(each, other))) ?? (chosen && boxes[0]);
      if (!box) continue;
      taken.push(box);
      // On whole pixels, which keeps the letters sharp.
      const corner = [0, 1].map((n) => area[n] + Math.round((box[n] - area[n]) * density) / density);
      context.drawImage(sprite, ...corner, wide, high);
    }
  }

  board.addLayer(TOKENS + 1, (context, { area, density }) => {
    const [px, selected] = [1 / board.scale, board.selected];
    const rank = ({ token, piece }) => 16 * (token === selected) - 8 * piece.fallen + 4 * piece.active + 2 * piece.in_party - token.size / 9;
    const drawn = board.tokens
      .map((token) => {
        const [piece, width] = [board.piece(token), Math.max(token.size * board.grid.cell, SMALLEST_PX * px)];
        return { token, piece, width, at: drawnAt(token), chosen: token === selected || piece.active };
      })
      .filter(({ at: [x, y], width }) => overlap([x - width, y - width, 2 * width, 2 * width], area))
      .sort((a, b) => rank(a) - rank(b));
    for (const { token, piece, at, width } of drawn) {
      if (ghosts.has(token.id)) trace(context, [[token.x, token.y], at], TEXT, 2 * px, [px, 7 * px]);
      const side = width * SPRITE_SPAN * (token.id === board.held ? 1.12 : 1);
      const sprite = faceSprite(piece, width * density, () => board.redraw(TOKENS));
      if (token === selected) {
        disc(context, at, side * (piece.active ? 0.42 : 0.39));
        stroke(context, TEXT, 2.5 * px);
      }
      context.drawImage(sprite, at[0] - side / 2, at[1] - side / 2, side, side);
    }
    drawNames(context, drawn, { area, density });
  });
}
