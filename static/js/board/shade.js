// Fog and light: the seat's three masks become one soft veil over the map.
import { FOG, newCanvas } from "./ink.js";

// How opaque the veil is. The GM sees through all of it.
const PLAYER = { unknown: 1, remembered: 0.7, dark: 0.55, colour: [8, 10, 15] };
const GM = { unknown: 0.6, remembered: 0.42, dark: 0.3, colour: [19, 14, 40] };
const FINE_PX_PER_CELL = 12;
const SOFTNESS = 0.12; // In cells.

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

// Along the rows. The result is transposed, so that a second pass does the columns.
function blurred(values, width, radius) {
  const [out, height] = [new Uint8Array(values.length), values.length / width];
  for (let y = 0; y < height; y++) {
    const at = (x) => values[y * width + Math.min(Math.max(x, 0), width - 1)];
    let sum = 0;
    for (let x = -radius; x < radius; x++) sum += at(x);
    for (let x = 0; x < width; x++) {
      sum += at(x + radius);
      out[x * height + y] = sum / (2 * radius + 1);
      sum -= at(x - radius);
    }
  }
  return out;
}

function veilOf([known, seen, light], width, height, depth, radius) {
  const opacity = known.map((isKnown, n) => {
    if (seen[n] > 127) return (255 - light[n]) * depth.dark;
    return 255 * (isKnown > 127 ? depth.remembered : depth.unknown);
  });
  const soft = [width, height, width, height].reduce((values, side) => blurred(values, side, radius), opacity);
  const image = new ImageData(width, height);
  const [{ data }, [red, green, blue]] = [image, depth.colour];
  for (let n = 0; n < soft.length; n++) {
    data[4 * n] = red;
    data[4 * n + 1] = green;
    data[4 * n + 2] = blue;
    // The fade lies on the lighter side, since the picture is black beyond what is known.
    data[4 * n + 3] = Math.max(opacity[n], 2 * soft[n] - opacity[n]);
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
    const mask = bitmaps.find(Boolean) ?? {};
    // Half the size is a quarter of the work, and as good once it is blurred.
    const shrink = (mask.width * map.cell) / map.width >= FINE_PX_PER_CELL ? 2 : 1;
    const [width, height] = [mask.width, mask.height].map((side) => Math.ceil(side / shrink));
    const values = width ? bitmaps.map((bitmap) => greys(bitmap, width, height)) : null;
    const radius = Math.min(Math.ceil((SOFTNESS * map.cell * width) / map.width), 8);
    veil = values && veilOf(values, width, height, board.gm ? GM : PLAYER, radius);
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
