"""A GM in front of the reading column, who taps its chips and sends their cards' forms."""

from tests.cast import soup
from tests.story.adventures.authors import Author


def words_of(element):
    return " ".join(element.get_text(" ").split())


def fields_of(form):
    """What a browser would send, less the button that is tapped."""
    fields = {}
    for field in form.select("input[name], select[name], textarea[name]"):
        if field.has_attr("data-preview-only"):
            continue
        if field.name == "select":
            value = (field.select_one("[selected]") or field.option)["value"]
        elif field.get("type") == "checkbox" and not field.has_attr("checked"):
            continue
        else:
            value = field.text if field.name == "textarea" else field.get("value", "")
        fields.setdefault(field["name"], []).append(value)
    return fields


def sent_by(button, form=None):
    """The action and the fields that a tap on this button sends."""
    form = form or button.find_parent("form")
    # A button that names one creature unticks the others.
    own = {button["name"]: [button["value"]]} if button.has_attr("name") else {}
    return form["data-action"], fields_of(form) | own


def button_in(element, label=None):
    """By default, the one that is offered first."""
    if label is None:
        return element.select_one("[data-first]")
    return next(each for each in element.select("button") if label in words_of(each))


class Column(Author):
    def __init__(self, table, text=None, **fields):
        super().__init__(table)
        self.part = ""
        if text:
            self.pastes(text, **fields)
            self.part = self.page.article["data-scene"]

    @property
    def page(self):
        return soup(self.gm.get("part/adventure-scene", part=self.part))

    def turns_to(self, title):
        self.part = self.scene(title).id
        return self

    @property
    def chips(self):
        return [words_of(each) for each in self.page.select(".phrase")]

    def chip(self, words):
        return next(each for each in self.page.select(".phrase") if words in words_of(each))

    def passage(self, words):
        return next(
            it for it in self.page.select(".block") if words in words_of(it.select_one(".words"))
        )

    def card_of(self, opener, **chosen):
        part = opener.find_parent(class_="block")["data-part"]
        return soup(self.gm.get("part/adventure-card", part=part, at=opener["data-card"], **chosen))

    def card(self, words, **chosen):
        return self.card_of(self.chip(words), **chosen)

    def would_send(self, words, label=None):
        chip = self.chip(words)
        if chip.has_attr("data-sends"):
            return sent_by(chip, chip.find_parent(class_="block").find(id=chip["data-sends"]))
        return sent_by(button_in(self.card_of(chip), label))

    def presses(self, words, label=None, **changed):
        """Two taps: the chip, then a button of its card."""
        action, fields = self.would_send(words, label)
        return self.gm.does(action, **fields | changed)

    def show_card(self, words):
        passage = self.passage(words)
        at = passage["id"].removeprefix("block-") + "-show"
        return soup(self.gm.get("part/adventure-card", part=passage["data-part"], at=at))

    def would_show(self, words, label=None):
        return sent_by(button_in(self.show_card(words), label))

    def shows(self, words, label=None, **changed):
        action, fields = self.would_show(words, label)
        return self.gm.does(action, **fields | changed)

    def taps(self, button):
        action, fields = sent_by(button)
        return self.gm.does(action, **fields)
