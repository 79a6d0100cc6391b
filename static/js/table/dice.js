// The keypad for real dice.
const MOST_KEYS = 20;
const realDice = document.getElementById("real-dice");
const keypad = document.getElementById("keypad");

export const usesRealDice = () => realDice.checked;

// On AZERTY, the row of digits gives other signs unless Shift is held.
export const digitOf = ({ key, code }) => (/^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1]);

const faceText = (face, sides) => (sides === "F" ? ["−", "0", "+"][face + 1] : face);

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// Resolves to the faces, or to null if the keypad is closed first.
// `faces` are those already entered, and `onEntry` hears of each change to them.
export function askFaces({ count, sides }, asking, earlier, faces = [], onEntry = () => {}) {
  const part = (name) => keypad.querySelector(`[data-${name}]`);
  const typed = part("typed").querySelector("input");
  const show = () => {
    onEntry(faces);
    const slots = Array.from({ length: count }, (_, i) => faces[i]);
    part("entered").replaceChildren(
      ...slots.map((face) =>
        element("span", {
          className: `die d${sides}${face === undefined ? " dropped" : ""}`,
          textContent: face === undefined ? "?" : faceText(face, sides),
          ariaHidden: String(face === undefined),
        }),
      ),
    );
  };
  const add = (face) => {
    faces.push(face);
    if (faces.length === count) keypad.close();
    show();
  };
  const keys = sides === "F" ? [-1, 0, 1] : [];
  for (let face = 1; sides <= MOST_KEYS && face <= sides; face++) keys.push(face);
  part("wanted").textContent = `${count}d${sides}`;
  part("asking").textContent = asking ? `${asking} ·` : "";
  part("earlier").hidden = !earlier.length;
  part("earlier").lastChild.textContent = earlier.join(", ");
  part("keys").replaceChildren(
    ...keys.map((face) =>
      element("button", { type: "button", textContent: faceText(face, sides), onclick: () => add(face) }),
    ),
  );
  part("typed").hidden = keys.length > 0;
  Object.assign(typed, { max: sides, value: "", required: !keys.length });
  part("erase").onclick = () => show(faces.pop());
  keypad.onsubmit = (event) => {
    event.preventDefault();
    add(Number(typed.value));
    typed.value = "";
  };
  // Digits type small dice, and 0 is ten as on the die itself.
  keypad.onkeydown = (event) => {
    const digit = digitOf(event);
    const face = Number(digit) || 10;
    if (sides <= 10 && digit && face <= sides && !event.repeat) add(face);
    else if (event.key === "Backspace" && keys.length) part("erase").click();
  };
  show();
  keypad.showModal();
  return new Promise((resolve) => {
    keypad.onclose = () => resolve(faces.length === count ? faces : null);
  });
}
