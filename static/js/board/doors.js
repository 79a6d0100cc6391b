// Doors: a bar across the way when closed, and a round handle to tap. A window is a thin pane.
import { BAD, disc, EMBER, fill, ink, NIGHT, SECRET, stroke, TEXT, trace } from "./ink.js";

const REACH_PX = 22;
const CLOSED = new Path2D("M-5 7V-7H5V7M-8 7H8M2 0V1");
const OPEN = new Path2D("M-5 7V-7H5V7H8M-8 7H-5L1 9V-4L-5-7");
const LOCKED = new Path2D("M-6-1H6V7H-6ZM-3.5-1V-4a3.5 3.5 0 0 1 7 0V-1");
const WINDOW = new Path2D("M-6-6H6V6H-6ZM0-6V6M-6 0H6");
const PANE = ink("cold");

export const doorsOf = (board) => board.state.sight?.doors ?? [];
export const middleOf = ({ ends: [x1, y1, x2, y2] }) => [(x1 + x2) / 2, (y1 + y2) / 2];

// The GM's tap on a window makes it an open door.
export async function useDoor(board, door) {
  const answer = await board.act("use_door", { door: door.id, is_open: door.window || !door.is_open });
  if (door.window && answer?.entries) board.say(board.words.nowDoor);
}

// In CSS pixels.
export const handleRadius = (board) => Math.min(Math.max(board.grid.cell * board.scale * 0.28, 5), 15);

export function doorAt(board, [x, y], reach = Math.min(REACH_PX, 2 * handleRadius(board))) {
  const away = (door) => Math.hypot(middleOf(door)[0] - x, middleOf(door)[1] - y) * board.scale;
  return doorsOf(board).filter((door) => (board.gm || !door.window) && away(door) <= reach).sort((a, b) => away(a) - away(b))[0];
}

export function startDoors(board) {
  board.addLayer(70, (context) => {
    const [px, radius] = [1 / board.scale, handleRadius(board)];
    for (const door of doorsOf(board)) {
      const colour = door.window ? PANE : door.secret ? SECRET : door.is_open ? TEXT : door.locked ? BAD : EMBER;
      const width = (radius / 4) * px;
      const dashes = door.secret ? [width, 2.5 * width] : [];
      if (door.window || !door.is_open) trace(context, [door.ends.slice(0, 2), door.ends.slice(2)], colour, door.window ? width / 2 : width, dashes);
      if (door.window && !board.gm) continue;
      context.save();
      context.translate(...middleOf(door));
      context.scale((radius / 14) * px, (radius / 14) * px);
      context.globalAlpha = door.is_open ? 0.8 : 1;
      disc(context, [0, 0], 14);
      fill(context, NIGHT);
      stroke(context, colour, 1.6, door.secret ? [4, 4] : []);
      context.setLineDash([]);
      context.stroke(door.window ? WINDOW : door.is_open ? OPEN : door.locked ? LOCKED : CLOSED);
      context.restore();
    }
  });
}
