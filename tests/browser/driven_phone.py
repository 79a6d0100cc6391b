"""A phone in a browser that Playwright cannot drive. Each engine adds its own protocol."""

import time

PATIENCE_SECONDS = 90
FIND = """([selector, text]) => [...document.querySelectorAll(selector)]
  .find((each) => each.checkVisibility() && each.textContent.includes(text))"""
BOX = f"""(wanted) => {{
  const found = ({FIND})(wanted);
  found?.scrollIntoView({{ block: "nearest" }});
  return found?.getBoundingClientRect();
}}"""


def eventually(read, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := read()):
        assert time.monotonic() < deadline, f"The phone waited in vain for {what}"
        time.sleep(0.1)
    return value


class DrivenPhone:
    """A subclass has `goto`, `evaluate` and `perform`."""

    pointer = "touch"

    def see(self, selector, text=""):
        """Wait until it is shown, bring it into view and return its box."""
        return eventually(lambda: self.evaluate(BOX, [selector, text]), f"{selector} {text}")

    def touch(self, selector, text="", path=((0.5, 0.5),)):
        """One finger along `path`, in shares of the element's box. By default, a tap."""
        box = self.see(selector, text)
        first, *others = (
            {
                "type": "pointerMove",
                "x": round(box["x"] + x * box["width"]),
                "y": round(box["y"] + y * box["height"]),
            }
            for x, y in path
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": self.pointer}}
        self.perform([finger | {"actions": [first, down, *others, up]}])
