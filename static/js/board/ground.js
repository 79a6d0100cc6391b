// The floor of a map that has no picture, and the grid.
import { newCanvas, stroke } from "./ink.js";

const SLATE_PX = 160;
const SMALLEST_CELL_PX = 9;

// Mottled stone, warmer in the middle. The same on every screen.
function slate() {
  const context = newCanvas(SLATE_PX).getContext("2d");
  const half = SLATE_PX / 2;
  const glow = context.createRadialGradient(half, half, 0, half, half, half * 1.45);
  glow.addColorStop(0, "#555257");
  glow.addColorStop(1, "#2e3442");
  context.fillStyle = glow;
  context.fillRect(0, 0, SLATE_PX, SLATE_PX);
  let seed = 7;
  const random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  for (let n = 0; n < 2500; n++) {
    context.fillStyle = n % 2 ? "#ffffff03" : "#00000006";
    context.beginPath();
    context.arc(random() * SLATE_PX, random() * SLATE_PX, 1 + random() ** 3 * 12, 0, 7);
    context.fill();
  }
  return context.canvas;
}

export function startGround(board) {
  let floor;
  board.addLayer(0, (context) => {
    const { picture, width, height } = board.state.map;
    if (!picture) context.drawImage((floor ??= slate()), 0, 0, width, height);
  });
  board.addLayer(10, (context, { area: [left, top, width, height] }) => {
    const { map } = board.state;
    const aligning = board.previewing;
    if (!(map.grid_drawn || aligning) || board.grid.cell * board.scale < SMALLEST_CELL_PX) return;
    context.rect(0, 0, map.width, map.height);
    context.clip();
    context.beginPath();
    for (const [first, ...rest] of board.grid.lines(board.onMap([left, top]), board.onMap([left + width, top + height]))) {
      context.moveTo(...first);
      for (const point of rest) context.lineTo(...point);
    }
    if (map.picture) stroke(context, aligning ? "#000a" : "#0005", (aligning ? 3 : 1) / board.scale);
    stroke(context, aligning ? "#f5a34b" : map.picture ? "#ffffff1c" : "#ece7dc2b", 1 / board.scale);
  });
}
