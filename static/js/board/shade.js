// Fog and light: the seat's three masks become one soft veil over the map.
import { FOG, newCanvas } from "./ink.js";

// How opaque the veil is. The GM sees through all of it.
const PLAYER = { unknown: 1, remembered: 0.7, dark: 0.55, colour: [8, 10, 15] };
const GM = { unknown: 0.6, remembered: 0.42, dark: 0.3, colour: [19, 14, 40] };

async function decode(base64) {
  if (!base64) return null;
  return createImageBitmap(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
}

function greys(bitmap, width, height) {
  const values = new Uint8Array(width * height).fill(255);
  if (!bitmap) return values;
  const context = newCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  const { data } = context.getImageData(0, 0, width, height);
  for (let n = 0; n < values.length; n++) values[n] = data[4 * n];
  return values;
}

function blurred(values, width) {
  const out = new Uint8Array(values.length);
  for (let n = 0; n < values.length; n++) {
    const [x, own] = [n % width, values[n]];
    const sides = (x ? values[n - 1] : own) + (x < width - 1 ? values[n + 1] : own);
    out[n] = (own + sides + (n < width ? own : values[n - width]) + (values[n + width] ?? own)) / 5;
  }
  return out;
}

function veilOf([known, seen, light], width, height, depth) {
  const opacity = known.map((isKnown, n) => {
    if (seen[n] > 127) return (255 - light[n]) * depth.dark;
    return 255 * (isKnown > 127 ? depth.remembered : depth.unknown);
  });
  const soft = blurred(blurred(opacity, width), width);
  const image = new ImageData(width, height);
  const [{ data }, [red, green, blue]] = [image, depth.colour];
  for (let n = 0; n < soft.length; n++) {
    data[4 * n] = red;
    data[4 * n + 1] = green;
    data[4 * n + 2] = blue;
    data[4 * n + 3] = soft[n];
  }
  const canvas = newCanvas(width, height);
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

// Sets `board.shade`: the map that it is for, and which of its pixels are known (null for all).
export function startShade(board) {
  let latest, veil;
  async function update() {
    const { sight, map } = board.state;
    const masks = [sight?.known, sight?.seen, sight?.light];
    const wanted = [map?.id, ...masks].join();
    if (!map || !sight || wanted === latest) return;
    latest = wanted;
    const bitmaps = await Promise.all(masks.map(decode));
    if (wanted !== latest) return;
    const { width, height } = bitmaps.find(Boolean) ?? {};
    const values = width ? bitmaps.map((bitmap) => greys(bitmap, width, height)) : null;
    veil = values && veilOf(values, width, height, board.gm ? GM : PLAYER);
    board.shade = { map: map.id, width, height, known: masks[0] && !board.gm ? values[0] : null };
    board.emit("shade");
    board.redraw();
  }
  board.on("sight", update);
  board.on("map", update);
  board.addLayer(50, (context) => {
    const { id, width, height } = board.state.map;
    const ready = board.shade?.map === id;
    // A hair wider than the map, whose edge would show through.
    const hair = ready && !board.shade.known ? 0 : 1 / board.scale;
    const box = [-hair, -hair, width + 2 * hair, height + 2 * hair];
    context.fillStyle = FOG;
    if (!ready) context.fillRect(...box);
    else if (veil) context.drawImage(veil, ...box);
  });
}
