// A token's face and its name, each painted once for a size and then only copied.
import { BAD, disc, EMBER, fill, hueOf, ink, newCanvas, NIGHT, pill, SECRET, stroke, TEXT } from "./ink.js";

export const SPRITE_SPAN = 1.4; // Of a token's cells: rings and badges overhang.
const MOST_KEPT = 300;
const MOST_BADGES = 3;
const MOST_LETTERS = 16;
const STEPS = { hurt: 2, badly_hurt: 1 };
const sprites = new Map();
const pictures = new Map();
const icons = new Map();
let askedForIcons = false;

function cached(key, make) {
  const sprite = sprites.get(key) ?? make();
  sprites.delete(key);
  sprites.set(key, sprite);
  if (sprites.size > MOST_KEPT) sprites.delete(sprites.keys().next().value);
  return sprite;
}

export const faceAddress = ({ portrait, emblem }) =>
  portrait ? `portrait/${portrait}` : new URL(`../../vendor/game-icons/${emblem}.svg`, import.meta.url).href;

function pictureOf(piece, onLoad) {
  const src = faceAddress(piece);
  if (!pictures.has(src)) pictures.set(src, Object.assign(new Image(), { src, onload: onLoad }));
  const image = pictures.get(src);
  return image.complete && image.naturalWidth ? image : null;
}

// Until they come, or if they never do, a status shows its initial.
async function loadIcons(onLoad) {
  askedForIcons = true;
  const text = await fetch(new URL("../../icons/statuses.svg", import.meta.url)).then((answer) => answer.text());
  for (const path of new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("path")) {
    icons.set(path.id, new Path2D(path.getAttribute("d")));
  }
  onLoad();
}

function drawIcon(context, path, at) {
  context.save();
  context.translate(...at);
  context.scale(0.85, 0.85);
  context.translate(-12, -12);
  Object.assign(context, { strokeStyle: NIGHT, lineWidth: 2.8, lineCap: "round", lineJoin: "round" }).stroke(path);
  context.restore();
}

function letters(context, text, [x, y], font, fillStyle = NIGHT) {
  Object.assign(context, { font, fillStyle, textAlign: "center", textBaseline: "middle" });
  context.fillText(text, x, y);
}

const initialOf = (name) => [...name][0]?.toUpperCase() ?? "";

// All that follows is drawn in hundredths of the token's width, from its centre.
function drawFace(context, piece, image) {
  Object.assign(context, { shadowColor: piece.active ? EMBER : "#000", shadowBlur: context.canvas.width / 11 });
  disc(context, [0, 0], piece.active ? 53 : 45);
  fill(context, piece.active ? EMBER : NIGHT);
  context.shadowBlur = 0;
  disc(context, [0, 0], 46);
  fill(context, NIGHT);
  if (piece.hidden) stroke(context, SECRET, 6, [14, 10]);
  context.globalAlpha = piece.fallen || piece.hidden ? 0.65 : 1;
  disc(context, [0, 0], 42);
  fill(context, piece.fallen ? ink("muted") : hueOf(piece));
  if (image) {
    const radius = piece.portrait ? 37 : 42; // A portrait leaves a ring of the token's colour.
    context.save();
    disc(context, [0, 0], radius);
    context.clip();
    context.drawImage(image, -radius, -radius, 2 * radius, 2 * radius);
    context.restore();
  } else letters(context, initialOf(piece.name), [0, 1], `700 47px ${ink("serif")}`);
  context.globalAlpha = 1;
}

// It tells "Prowler 2" from the others.
export const numberOf = ({ name }) => name.match(/ (\d{1,3})$/)?.[1];

function drawNumber(context, piece) {
  const number = numberOf(piece);
  if (!number) return;
  disc(context, [35, 35], 18);
  fill(context, NIGHT);
  letters(context, number, [35, 36], `700 ${29 - 4 * number.length}px system-ui, sans-serif`, TEXT);
}

function drawHealth(context, piece) {
  if (piece.fallen) {
    context.lineCap = "round";
    for (const [strokeStyle, lineWidth] of [[NIGHT, 13], [BAD, 7]]) {
      Object.assign(context, { strokeStyle, lineWidth }).setLineDash([]);
      context.stroke(new Path2D(piece.health === "dead" ? "M-26-26L26 26M26-26L-26 26" : "M26-26L-26 26"));
    }
    return;
  }
  if (piece.hp_max ? piece.hp === piece.hp_max : piece.health === "unhurt") return;
  if (numberOf(piece)) context.transform(0.8, 0, 0, 1, -12, 0);
  const bar = (x, width, inset, colour) => {
    context.beginPath();
    context.roundRect(x - inset, 36 - inset, width + 2 * inset, 8 + 2 * inset, 8);
    fill(context, colour);
  };
  const colour = piece.health === "badly_hurt" ? BAD : ink("good");
  bar(-32, 64, 3, NIGHT);
  if (piece.hp_max) {
    bar(-32, 64, 0, ink("edge"));
    bar(-32, Math.max(6, (64 * piece.hp) / piece.hp_max), 0, colour);
  } else for (const step of [0, 1, 2]) bar(-32 + 22.5 * step, 19, 0, step < STEPS[piece.health] ? colour : ink("edge"));
}

function drawStatuses(context, { statuses }) {
  statuses.slice(0, MOST_BADGES).forEach(({ name, tone, icon }, n) => {
    const more = n === MOST_BADGES - 1 && statuses.length > MOST_BADGES;
    const at = [44 * Math.cos(0.78 * (n + 1)), -44 * Math.sin(0.78 * (n + 1))];
    disc(context, at, 15);
    fill(context, (!more && ink(tone)) || TEXT);
    stroke(context, NIGHT, 3);
    if (!more && icons.has(icon)) drawIcon(context, icons.get(icon), at);
    else letters(context, more ? "+" : initialOf(name), [at[0], at[1] + 1], "800 19px system-ui, sans-serif");
  });
}

// Sizes go by steps, so that a zoom reuses them.
const stepped = (pixels) => Math.ceil(1.25 ** Math.ceil(Math.log(pixels) / Math.log(1.25)));

export function faceSprite(piece, pixels, onLoad) {
  const [image, side] = [pictureOf(piece, onLoad), stepped(Math.min(pixels * SPRITE_SPAN, 400))];
  if (piece.statuses.length && !askedForIcons) loadIcons(onLoad).catch(() => {});
  return cached(JSON.stringify([piece, side, Boolean(image), icons.size]), () => {
    const context = newCanvas(side).getContext("2d");
    context.translate(side / 2, side / 2);
    context.scale(side / SPRITE_SPAN / 100, side / SPRITE_SPAN / 100);
    for (const draw of [drawFace, drawHealth, drawNumber, drawStatuses]) {
      context.save();
      draw(context, piece, image);
      context.restore();
    }
    return context.canvas;
  });
}

export function nameSprite({ name, active, hidden }, pixels) {
  const text = name.length > MOST_LETTERS ? `${[...name].slice(0, MOST_LETTERS - 1).join("")}…` : name;
  const colour = active ? EMBER : hidden ? SECRET : TEXT;
  return cached([text, pixels, colour].join(), () => {
    const context = newCanvas(1).getContext("2d");
    context.font = `600 ${pixels}px system-ui, sans-serif`;
    const [width, height] = [context.measureText(text).width + 1.2 * pixels, 1.5 * pixels].map(Math.ceil);
    Object.assign(context.canvas, { width, height });
    pill(context, text, [width / 2, height / 2], pixels, colour);
    return context.canvas;
  });
}
