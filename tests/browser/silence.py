"""Puts a silence on a phone and a meter on the GM's screen, as the night's panels would."""

from django.template.loader import render_to_string
from django.utils import translation

MORPH = """([id, text]) => {
  let target = document.getElementById(id);
  if (!target) {
    target = Object.assign(document.createElement("div"), { id, className: "panel" });
    document.querySelector("[data-pane]").prepend(target);
  }
  return htmx.swap({ text, target, swap: "innerMorph", sourceElement: document.body });
}"""


def begin(gm, phone):
    """Calling it again morphs both panels."""
    with translation.override(phone.page.get_attribute("html", "lang")):
        tools = render_to_string("talk/quiet.html", {"gm": False})
    section = f'<section id="silence" class="card now">{tools}</section>'
    phone.page.evaluate(MORPH, ["panel-silence", section])
    seat = phone.page.get_attribute("body", "data-seat")
    meter = f'<progress data-level-of="{seat}" max="100" value="0" hidden></progress>'
    gm.page.evaluate(MORPH, ["panel-noise", meter])


def end(phone):
    phone.page.evaluate(MORPH, ["panel-silence", "<p></p>"])
