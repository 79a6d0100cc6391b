// The GM's brushes: fog and difficult terrain.
import { BAD, EMBER, FOG, ink, SECRET, TEXT } from "./ink.js";
import { along, apart, asText, choose, circle, cornersOf, courier, dragTool, followRegion, isTap, optionsOf, outline, pathOf, simplified, wash } from "./strokes.js";

const MAGNET_PX = 10;
const PAINTS = { reveal: `${TEXT}55`, cover: `${FOG}b0`, sight: `${SECRET}55` };

function frame(board, context, [from, to], colour) {
  const path = pathOf(cornersOf(from, to));
  wash(context, path, colour);
  outline(context, path, TEXT, 1.5 / board.scale);
}

function startFog(board) {
  const [options, send] = [optionsOf(board, "fog"), courier(board, "shade")];
  const overruled = [["revealed", ink("good")], ["covered", BAD]].map(([field, colour]) => [followRegion(board, "paint", field), colour]);
  const radius = () => options.size.value / board.scale;

  function drawnToGrid(point) {
    const corner = board.grid.corner(point);
    return apart(corner, point) < Math.min(MAGNET_PX / board.scale, board.grid.cell / 4) ? board.onMap(corner) : point;
  }
  function strokeOf(points) {
    const [shape, paint, reach] = [options.shape.value, options.paint.value, radius()];
    const kept = shape === "brush" ? simplified(points, reach / 12) : [points[0], points.at(-1)].map(drawnToGrid);
    return {
      fields: { shape, paint, radius: reach, points: asText(kept) },
      draw: (context) => (shape === "brush" ? outline(context, pathOf(kept), PAINTS[paint], 2 * reach) : frame(board, context, kept, PAINTS[paint])),
    };
  }
  const tool = dragTool(board, {
    hover: (context, point) => point && options.shape.value === "brush" && outline(context, circle(point, radius()), TEXT, 1.5 / board.scale),
    draw: (context, points) => strokeOf(points).draw(context),
    done(points) {
      const { fields, draw } = strokeOf(points);
      if (fields.shape === "brush" || !isTap(board, points[0], points.at(-1))) send("paint_fog", fields, draw);
    },
  });
  board.addTool("fog", tool);
  board.onButton("fog-all", () => send("paint_fog", { shape: "all", paint: options.paint.value }));
  board.onButton("forget", async ({ dataset }) => (await send("forget_explored", {}))?.entries && board.say(dataset.done));
  board.on("map", (map) => {
    for (const part of board.all("[data-by-sight]")) part.hidden = map?.fog !== "sight";
    if (map?.fog !== "sight" && options.paint.value === "sight") choose(options.paint, "reveal");
  });
  // Where paint overrules sight.
  board.addLayer(51, (context) => {
    if (board.toolName === "fog") for (const [{ path }, colour] of overruled) if (path) wash(context, path, `${colour}55`);
  });
}

function startTerrain(board) {
  const [options, send] = [optionsOf(board, "terrain"), courier(board, "marks")];

  function cellsUnder(points) {
    const [{ grid }, path] = [board, new Path2D()];
    const [sides, first] = { square: [4, 0.5], hex_rows: [6, 0.5], hex_columns: [6, 0] }[grid.kind];
    const reach = grid.cell / 2 / Math.cos(Math.PI / sides);
    const centres = points.flatMap((point, n) => along(points[n - 1] ?? point, point, grid.cell / 2)).map((point) => grid.snap(point));
    for (const [x, y] of new Map(centres.map((centre) => [centre.join(), centre])).values()) {
      const angles = Array.from({ length: sides }, (_, n) => (2 * Math.PI * (first + n)) / sides);
      pathOf(angles.map((angle) => [x + reach * Math.cos(angle), y + reach * Math.sin(angle)]), path);
    }
    return path;
  }
  function strokeOf(points) {
    const [shape, clear] = [options.shape.value, options.paint.value === "clear"];
    const colour = clear ? `${FOG}90` : `${EMBER}55`;
    const kept = shape === "brush" ? simplified(points, board.grid.cell / 20) : [points[0], points.at(-1)];
    function draw(context) {
      if (shape !== "brush") frame(board, context, kept, colour);
      else if (board.grid.kind === "none") outline(context, pathOf(kept), colour, board.grid.cell);
      else wash(context, cellsUnder(kept), colour);
    }
    return { fields: { shape, clear, points: asText(kept) }, draw };
  }
  const tool = dragTool(board, {
    hover: (context, point) => point && options.shape.value === "brush" && strokeOf([point]).draw(context),
    draw: (context, points) => strokeOf(points).draw(context),
    done(points) {
      const { fields, draw } = strokeOf(points);
      send("paint_terrain", fields, draw);
    },
  });
  board.addTool("terrain", tool);
  board.onButton("clear-terrain", () => send("paint_terrain", { shape: "all", clear: true }));
}

export function start(board) {
  startFog(board);
  startTerrain(board);
}
