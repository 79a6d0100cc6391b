"""Valid entries of any kind, drawn at random from the models, with a taste for their limits."""

from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from rules.packs import Content, Entry
from rules.packs.base import KEY_PATTERN, Refers, Words, check_formula, check_turns
from rules.packs.references import hints_of

# Keys that the code, the templates or the built-in content also use.
KEYS = {
    "statuses": ("light", "prone"),
    "damage_types": ("brine", "flame"),
    "terrains": ("secret",),
    "diseases": ("pox",),
    "radiation_sources": ("core",),
    "items": ("thing", "other"),
    "creatures": ("grue",),
    "night_events": ("roll",),
    "counters": ("value",),
    "abilities": ("str", "con"),
}
FORMULAS = ("1d4", "0", "1d4-9", "2d6!", "4dF", "99d100", "5d6>4", "1d6/4")
TEXTS = ("x", "<i id=injected>", "100%s %(a)d {0}", "⚖ (⚙ é’", "1", "a\nb")


class Inventor:
    def __init__(self, random):
        self.random = random

    def content(self, model):
        fields = model.model_fields
        return {
            name: self.value(hint)
            for name, hint in hints_of(model).items()
            if fields[name].is_required() or self.random.random() < 0.7
        }

    def value(self, hint, marks=()):
        origin, inner = get_origin(hint), get_args(hint)
        if origin is Annotated:
            marks = [*marks, *inner[1:]]
            marks += [
                each for mark in marks if isinstance(mark, FieldInfo) for each in mark.metadata
            ]
            return self._checked(marks) or self.value(inner[0], marks)
        if origin in (Union, UnionType):
            return self.value(self.random.choice([it for it in inner if it is not NoneType]), marks)
        if origin is Literal:
            return self.random.choice(inner)
        if origin is tuple:
            return self._list(inner[0], self.random.randint(_figure(marks, "min_length") or 0, 3))
        if origin is dict:
            return {self.value(inner[0]): self.value(inner[1]) for _pair in range(2)}
        return self.content(hint) if issubclass(hint, Content) else self._plain(hint, marks)

    def _list(self, hint, length):
        items = [self.value(hint) for _item in range(length)]
        is_keyed = isinstance(hint, type) and issubclass(hint, Entry)
        return [it | {"key": f"part_{n}"} for n, it in enumerate(items)] if is_keyed else items

    def _plain(self, hint, marks):
        if hint is bool:
            return self.random.random() < 0.5
        if hint is str:
            return (
                self.random.choice(("a", "z" * 60))
                if _figure(marks, "pattern") == KEY_PATTERN
                else ""
            )
        low, high = _figure(marks, "ge"), _figure(marks, "le")
        return self.random.choice((low, high, max(low, 1), min(high, 3)))

    def _checked(self, marks):
        pick = self.random.choice
        for mark in marks:
            check = getattr(mark, "func", None)
            if isinstance(mark, Refers):
                return pick(KEYS[mark.kind])
            if check is check_formula:
                return pick(FORMULAS)
            if check is check_turns:
                return pick((1, 999, "fight", *FORMULAS))
            if isinstance(check, Words):
                text = pick((*TEXTS, "w" * 300))[: check.longest]
                blank = [" "] * check.may_be_empty
                return pick((text, {"fr": text}, {"de": text}, {"en": text, "fr": "y"}, *blank))
        return None


def _figure(marks, name):
    return next((getattr(mark, name) for mark in marks if hasattr(mark, name)), None)
