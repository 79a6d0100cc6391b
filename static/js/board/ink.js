// The stylesheet's colours, and the strokes that several layers share.
const styles = getComputedStyle(document.documentElement);
export const ink = (name) => styles.getPropertyValue(`--${name}`).trim();

export const FOG = "#080a0f";
export const [NIGHT, TEXT, EMBER, SECRET, BAD] = ["night", "text", "ember", "secret", "bad"].map(ink);
export const hueOf = (piece) => ink(`hue-${piece?.hue}`) || EMBER;
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function newCanvas(width, height = width) {
  return Object.assign(document.createElement("canvas"), { width, height });
}

export function disc(context, [x, y], radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

export function fill(context, fillStyle) {
  Object.assign(context, { fillStyle }).fill();
}

export function stroke(context, strokeStyle, lineWidth, dashes = []) {
  Object.assign(context, { strokeStyle, lineWidth }).setLineDash(dashes);
  context.stroke();
}

// A line edged with dark, which reads on any picture.
export function trace(context, points, colour, width, dashes) {
  context.lineCap = context.lineJoin = "round";
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  stroke(context, "#000a", width * 2, dashes);
  stroke(context, colour, width, dashes);
}

// Words on a dark pill, centred on a point.
export function pill(context, text, [x, y], size, colour = TEXT) {
  context.save();
  context.translate(x, y);
  // Browsers round small fonts, so the context is scaled instead.
  context.scale(size / 16, size / 16);
  Object.assign(context, { font: "600 16px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  const width = context.measureText(text).width + 14;
  context.beginPath();
  context.roundRect(-width / 2, -11, width, 22, 11);
  fill(context, `${NIGHT}e0`);
  context.fillStyle = colour;
  context.fillText(text, 0, 1);
  context.restore();
}
