// The journey's route, the ends of its legs and the party's marker. The server clips them to the fog.
import { disc, EMBER, fill, NIGHT, pill, SECRET, stroke, TEXT, trace } from "./ink.js";

const ABOVE_THE_FOG = 55;
const NAME_HEIGHT_PX = 22;
const LETTER_PX = 8;

// The destination is named first, then each stop that has room. Zooming in makes room for more.
function legible(stops, px) {
  const overlap = (a, b) =>
    Math.abs(a.at[1] - b.at[1]) < NAME_HEIGHT_PX * px &&
    Math.abs(a.at[0] - b.at[0]) < ((a.name.length + b.name.length) / 2 + 2) * LETTER_PX * px;
  const named = [];
  for (const stop of [...stops.slice(-1), ...stops]) {
    if (stop.name && !named.some((other) => overlap(stop, other))) named.push(stop);
  }
  return named;
}

export function start(board) {
  board.on("route", () => board.redraw());
  board.addLayer(ABOVE_THE_FOG, (context) => {
    const { lines = [], walked = [], stops = [], party, truth, secret } = board.state.route ?? {};
    const px = (board.readOnly ? 2 : 1) / board.scale;
    const spot = (at, radius, inside, edge, dashes) => {
      disc(context, at, radius * px);
      fill(context, inside);
      stroke(context, edge, 2.5 * px, dashes);
    };
    for (const line of lines) trace(context, line, secret ? SECRET : TEXT, 3 * px, [5 * px, 9 * px]);
    for (const line of walked) trace(context, line, EMBER, 4 * px);
    for (const { at } of stops) spot(at, 5, NIGHT, TEXT);
    for (const { at, name } of legible(stops, px)) pill(context, name, [at[0], at[1] + NAME_HEIGHT_PX * px], 13 * px);
    if (truth) spot(truth, 11, NIGHT, SECRET, [3 * px, 4 * px]);
    if (party) spot(party, 10, EMBER, NIGHT);
  });
}
