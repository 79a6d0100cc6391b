// Making a hero in three steps. All that is typed stays in this browser until the hero is made.
import { keep, recall } from "../table/kept.js";

const form = document.getElementById("hero");
const faces = document.getElementById("faces");
const part = (name) => form.querySelector(`[data-${name}]`);
const field = (name) => form.elements.namedItem(name);
const steps = () => [...form.querySelectorAll("[data-step]")];
const later = part("later-steps");
const [emblem, photo] = part("faces").children;
const names = JSON.parse(form.dataset.names);
// `later` has the last two steps by starting character, so trying another one loses nothing.
const draft = { first: {}, later: {}, step: 0, ...recall("hero") };
let drawnFor, isSending, isDone;

const isTicked = (input) => ["checkbox", "radio"].includes(input.type);
const keyOf = (input) => (isTicked(input) ? `${input.name}=${input.value}` : input.name);
const inputsIn = (place) => [...place.querySelectorAll("[name]:not([name=csrfmiddlewaretoken], [name^=known_key])")];
const firstInputs = () => inputsIn(form).filter((input) => !later.contains(input));
const valuesOf = (inputs) => Object.fromEntries(inputs.map((it) => [keyOf(it), isTicked(it) ? it.checked : it.value]));
const start = () => form.querySelector("[name=start]:checked");

function remember() {
  if (isDone) return;
  draft.first = valuesOf(firstInputs());
  if (drawnFor !== undefined) draft.later[drawnFor] = valuesOf(inputsIn(later));
  keep("hero", draft);
}

function fill(inputs, values) {
  for (const input of inputs.filter((each) => keyOf(each) in values)) {
    const [property, value] = [isTicked(input) ? "checked" : "value", values[keyOf(input)]];
    if (input[property] === value || (input.type === "radio" && !value)) continue;
    input[property] = value;
    input.closest("details")?.setAttribute("open", "");
  }
}

function refuse(cause, name) {
  document.getElementById("refusal").textContent = cause;
  const input = name && form.querySelector(`[name="${name}"]`);
  if (!input) return;
  show(Math.max(0, steps().findIndex((step) => step.contains(input))));
  input.closest("details")?.setAttribute("open", "");
  input.setAttribute("aria-invalid", "true");
  input.focus();
}

function show(step) {
  draft.step = step;
  steps().forEach((each, index) => (each.hidden = index !== step));
  part("step-number").textContent = step + 1;
  part("next").textContent = part("next").dataset[step === 2 ? "last" : "next"];
  part("finish").hidden = step === 2;
  form.querySelector("main").scrollTop = 0;
  remember();
}

function addRow(list) {
  const template = list.querySelector("template");
  const number = list.querySelectorAll(".repeated").length + 1;
  template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("#N", number));
  return template.previousElementSibling;
}

// Resolves to false if they could not be fetched.
async function drawLaterSteps() {
  const key = start().value;
  if (drawnFor === key) return true;
  const response = await fetch(`hero?start=${key}`, { redirect: "error" }).catch(() => null);
  if (!response?.ok) return Boolean(refuse((await response?.json().catch(() => null))?.error ?? form.dataset.offline));
  later.innerHTML = await response.text();
  drawnFor = key;
  const values = draft.later[key] ?? {};
  for (const list of later.querySelectorAll("[data-rows]")) {
    const { name } = list.querySelector("template").content.querySelector("[name]");
    let rows = 0;
    do addRow(list);
    while (name.replace("#N", ++rows + 1) in values);
  }
  fill(inputsIn(later), values);
  return true;
}

async function goTo(step) {
  refuse("");
  if (step && !(await drawLaterSteps())) return;
  show(step);
  steps()[step].querySelector("h1").focus();
}

function sheet() {
  const body = new FormData(form);
  for (const box of later.querySelectorAll("[name=kept]:not(:checked)")) body.append("without", box.value);
  body.delete("kept");
  for (const [name, value] of [...body]) if (value === "") body.delete(name);
  return body;
}

// The server answers with a refusal, or else sends the browser on to the table.
async function send(body) {
  if (isSending) return;
  isSending = true;
  refuse("");
  part("next").setAttribute("aria-busy", "true");
  const response = await fetch(form.getAttribute("action"), { method: "POST", body, redirect: "manual" }).catch(() => null);
  if (response?.type === "opaqueredirect") {
    isDone = true;
    keep("hero", null);
    return location.replace("./");
  }
  const answer = await response?.json().catch(() => null);
  isSending = false;
  part("next").removeAttribute("aria-busy");
  // With no answer, the hero may have been made, and the same ticket makes no second one.
  if (answer?.error) field("ticket").value = crypto.getRandomValues(new Uint32Array(6)).join("-");
  refuse(answer?.error ?? form.dataset.offline, answer?.field);
  remember();
}

async function finish() {
  if (start().value in draft.later && !(await drawLaterSteps())) return;
  if (drawnFor !== start().value) {
    later.replaceChildren();
    drawnFor = undefined;
  }
  const unread = later.querySelector("input:invalid");
  if (unread?.validity.badInput) return refuse(unread.validationMessage, unread.name);
  send(sheet());
}

function sendFile(input) {
  const body = new FormData();
  for (const name of ["csrfmiddlewaretoken", "ticket", "player"]) body.append(name, field(name)?.value ?? "");
  body.append("file", input.files[0]);
  send(body).then(() => (input.value = ""));
}

function drawFace() {
  const key = field("emblem").value || start().dataset.emblem || emblem.dataset.usual;
  emblem.src = emblem.src.replace(/[^/]+$/, `${key}.svg`);
  photo.hidden = !field("picture").value;
  emblem.hidden = !photo.hidden;
}

// Cropped as the server crops a portrait, and small enough to keep in a draft.
async function paint(blob) {
  const picture = await createImageBitmap(blob);
  const side = Math.min(picture.width, picture.height);
  const context = photo.getContext("2d");
  context.fillStyle = "white";
  context.fillRect(0, 0, photo.width, photo.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, (picture.width - side) / 2, (picture.height - side) / 4, side, side, 0, 0, photo.width, photo.height);
}

async function takePhoto(input) {
  faces.close();
  try {
    await paint(input.files[0]);
    field("picture").value = photo.toDataURL("image/jpeg", 0.85).split(",")[1];
    refuse("");
  } catch {
    refuse(form.dataset.badPhoto);
  }
  input.value = "";
  drawFace();
  remember();
}

function stepBy(button) {
  const input = button.parentElement.querySelector("input");
  const value = Number(input.value || input.placeholder) + Number(button.dataset.by);
  input.value = Math.max(input.min, Math.min(input.max, value));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button, a");
  if (!button) return;
  const { dataset } = button;
  if ("back" in dataset && draft.step) {
    event.preventDefault();
    goTo(draft.step - 1);
  } else if ("finish" in dataset) finish();
  else if ("faces" in dataset) faces.showModal();
  else if ("close" in dataset) faces.close();
  else if ("by" in dataset) stepBy(button);
  else if ("addRow" in dataset) addRow(button.closest("[data-rows]")).firstElementChild.focus();
  else if ("shuffle" in dataset) field("name").value = names[(names.indexOf(field("name").value) + 1) % names.length];
  else if (button.closest(".emblems")) {
    [field("emblem").value, field("picture").value] = [button.value, ""];
    faces.close();
    drawFace();
  }
  remember();
});

document.addEventListener("input", ({ target }) => {
  if (target.type === "file") return target.files[0] && ("photo" in target.dataset ? takePhoto : sendFile)(target);
  if (target.hasAttribute("aria-invalid")) refuse("");
  target.removeAttribute("aria-invalid");
  drawFace();
  remember();
});

document.addEventListener("focusin", ({ target }) => target.type === "number" && target.select());

// Enter goes on to the next field, and only the last step's button makes the hero.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input") || !draft.step) return;
  event.preventDefault();
  const shown = [...form.querySelectorAll("input, select, textarea, [data-next]")].filter((each) => each.checkVisibility?.() ?? each.offsetParent);
  shown[shown.indexOf(event.target) + 1].focus();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (draft.step === 2) finish();
  else goTo(draft.step + 1);
});

fill(firstInputs(), draft.first);
drawFace();
if (field("picture").value) paint(new Blob([Uint8Array.from(atob(field("picture").value), (each) => each.charCodeAt(0))]));
const { step } = draft;
draft.step = 0;
if (step) goTo(step);
