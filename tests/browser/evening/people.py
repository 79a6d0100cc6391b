"""People who use the screens alone, with a finger or with a keyboard, and count their taps."""

import gettext
import re
from contextlib import contextmanager

from playwright.sync_api import Locator, expect

from tests.browser.screens import BETWEEN_TAPS_MS, Screen
from tests.daphne_server import ROOT

MOST_TABS = 400
# Which key brings the focus nearer, and how many times it can be pressed without going too far.
# Within a group of radio buttons, only arrows move it.
NEXT_KEYS = """target => {
  const focus = document.activeElement;
  if (focus === target) return [null, 0];
  const precedes = (a, b) => a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING;
  const ahead = precedes(focus, target);
  if (target.type === "radio" && focus.name === target.name && focus.form === target.form) {
    return [ahead ? "ArrowDown" : "ArrowUp", 1];
  }
  const [first, last] = ahead ? [focus, target] : [target, focus];
  const scope = document.querySelector("dialog:modal") ?? document;
  const stops = [...scope.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .filter((each) => each.tabIndex >= 0 && !each.matches(":disabled, [type=radio], [inert] *"))
    .filter((each) => precedes(first, each) && precedes(each, last))
    .filter((each) => each.checkVisibility({visibilityProperty: true}));
  // From the body, Tab goes on from wherever the focus last was.
  return [ahead ? "Tab" : "Shift+Tab", focus === document.body ? 1 : Math.max(1, stops.length)];
}"""


class Person(Screen):
    """Controls are named by their English words, and found in the person's language."""

    def __init__(self, browser, device, language, **options):
        super().__init__(browser, device, language, **options)
        self.has_touch = device.get("has_touch", False)
        self.catalog = gettext.translation("django", ROOT / "locale", [language], fallback=True)
        self.taps = 0

    def word(self, english):
        return self.catalog.gettext(english)

    def find(self, selector, text=None):
        return self.page.locator(selector, has_text=text)

    def control(self, name, within=None):
        """A button, a choice or a fold whose words begin so."""
        if isinstance(name, Locator):
            return name
        words, scope = re.compile(rf"^\W*{re.escape(self.word(name))}"), within or self.page
        found = scope.locator("summary", has_text=words)
        for role in ("button", "link", "radio", "checkbox", "switch"):
            found = found.or_(scope.get_by_role(role, name=words))
        return found.filter(visible=True).first

    def field(self, label, within=None):
        if isinstance(label, Locator):
            return label
        return (within or self.page).get_by_label(self.word(label)).filter(visible=True).first

    def press(self, name, within=None):
        self.taps += 1
        self._press(self.control(name, within))
        self.settle()

    def write(self, label, text, within=None, *, then=None):
        self.taps += 1
        self._enter(self.field(label, within))
        self._type(text, then)

    def retype(self, number, text, then="Enter"):
        """A tap on a number leaves the cursor in its field."""
        self.taps += 1
        self._press_number(number)
        expect(self.find("input:focus")).to_be_visible()
        self._type(text, then)

    def _type(self, text, then):
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(str(text))
        if then:
            self.page.keyboard.press(then)
            self.settle()

    def choose(self, name, value=None, *, label=None, within=None):
        """One tap opens a list, and another picks from it."""
        self.taps += 2
        select = self.field(name, within)
        option = select.locator(f"[value={value}]" if value else "option", has_text=label)
        self._choose(select, option)
        self.settle()

    def tab(self, name):
        self.taps += 1
        self._press(self.find(f"[data-tab={name}]"))
        self.expect_built()

    def calls_out(self, *faces):
        """Real dice, which are not counted as taps."""
        for face in faces:
            self._press(self.button(str(face), self.find("#keypad[open]")))
        self.settle()

    def reads(self, text):
        """It is in the journal, and on the screen too, though a phone's journal is in a tab."""
        expect(self.page.get_by_text(text).filter(visible=True).last).to_be_in_viewport()
        expect(self.feed).to_contain_text(text)

    def settle(self):
        self.page.wait_for_timeout(BETWEEN_TAPS_MS)

    @contextmanager
    def in_taps(self, count):
        before = self.taps
        yield
        assert self.taps - before == count

    def _press(self, control):
        control.tap() if self.has_touch else control.click()

    _enter = _press_number = _press

    def scribble(self, pad):
        box = pad.bounding_box()
        self.page.mouse.move(box["x"] + 30, box["y"] + 30)
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + 150, box["y"] + 90, steps=4)
        self.page.mouse.up()

    def _choose(self, select, option):
        select.select_option(index=option.evaluate("option => option.index"))


class Typist(Person):
    """Never touches the screen: Tab, the arrows, Enter and Space."""

    def _enter(self, control):
        expect(control).to_be_enabled()
        target = control.element_handle()  # Finding it again at each key would be slow.
        pressed = 0
        while pressed < MOST_TABS:
            key, times = target.evaluate(NEXT_KEYS)
            if not key:
                return target
            self.page.keyboard.press(key + "+Tab" * (times - 1))  # The key is held, and repeats.
            pressed += times
        raise AssertionError(f"The keyboard does not reach {control}")

    def _press(self, control):
        target = self._enter(control)
        self.page.keyboard.press("Enter" if target.evaluate("e => !!e.href") else "Space")

    def _choose(self, select, option):
        self._enter(select)
        steps = option.evaluate("option => option.index - option.closest('select').selectedIndex")
        # With the list open, the options passed on the way are not chosen.
        for key in ["Space", *["ArrowDown" if steps > 0 else "ArrowUp"] * abs(steps), "Enter"]:
            self.page.keyboard.press(key)

    def _press_number(self, number):
        """A number in a fold's title is no control: the fold opens, and Tab leads to its field."""
        expect(number).to_be_visible()
        fold = number.locator("xpath=ancestor::summary/..")
        if not fold.count():
            return self._press(number)
        self._press(fold.locator("summary").first)
        return self._enter(fold.locator(number.get_attribute("data-edits")))

    def scribble(self, pad):
        self._enter(pad)
        for key in ("Space", "ArrowRight", "ArrowDown", "ArrowRight", "Space"):
            self.page.keyboard.press(key)
