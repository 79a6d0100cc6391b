"""From an entry as it is written, right or wrong, to the editor's widgets."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext

from campaign.content.shelf import names_of
from campaign.creatures.gear.editing import ALWAYS, RANKS, SHOWN_FOR
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.working import edge_words
from campaign.library.editor.reading import other_language, within
from campaign.library.editor.shapes import Shape, default_of, shapes_of
from campaign.library.editor.words import CHOICES, HINTS, LABELS, SELDOM, names_for, word_for
from campaign.table.models import Facts
from campaign.table.searching import folded
from campaign.table.wording import decimal, in_language, signed
from rules.packs import Content, ItemSpec, Text
from rules.packs.base import MAX_PARTS

LONGEST_LINE = 300
Options = list[tuple[str, str]]


@dataclass(frozen=True)
class Widgets:
    language: str
    abilities: dict[str, str]

    def group(self, model: type[Content], written: Facts, path: str = "") -> Facts:
        """Its usual widgets, and those that are folded away."""
        drawn: Facts = {"path": path, "usual": [], "seldom": [], "unfolded": False}
        for name, shape in shapes_of(model).items():
            default = default_of(model, name)
            value = written.get(name, default)
            in_use = value not in (default, None)
            if not (in_use or _suits(model, written, name)):
                continue
            widget = self._widget(shape, name, value, within(path, name))
            widget |= {"label": word_for(LABELS, model, name), "in_use": in_use}
            widget["hint"] = word_for(HINTS, model, name)
            is_seldom = not SELDOM.isdisjoint(names_for(model, name))
            drawn["seldom" if is_seldom else "usual"].append(widget)
            drawn["unfolded"] |= is_seldom and in_use and shape.form in ("list", "group", "text")
        return drawn

    def _widget(self, shape: Shape, name: str, value: Any, path: str) -> Facts:
        drawn = {"form": shape.form, "path": path, "value": "" if value is None else value}
        match shape.form:
            case "text":
                return drawn | self._text(value or "") | {"tall": shape.longest > LONGEST_LINE}
            case "choice" if name == "icon":
                options = [("", gettext("Automatic")), *self._options(shape, name)[1:]]
                return _select(drawn, options) | {"form": "icons"}
            case "choice" | "reference":
                return _select(drawn, self._options(shape, name), redraws=name == "kind")
            case "number" if name.endswith("edge"):
                return _select(drawn, [(str(step), word) for step, word in edge_words().items()])
            case "number" if shape.decimal:
                shown = decimal(value, places=2) if isinstance(value, float) else drawn["value"]
                return drawn | {"value": shown, "decimal": True}
            case "turns" | "amount":
                words = {"fight": gettext("fight"), "all": ""}
                return drawn | {"value": words.get(value, drawn["value"])}
            case "group":
                there = value is not None or not shape.optional
                inner = self.group(shape.model, value or {}, path) if there else None
                return drawn | {"group": inner, "optional": shape.optional}
            case "effect":
                return drawn | self._effect(shape, value or {}, path)
            case "list" | "ranks":
                items = self._items(shape, name, value, path)
                return drawn | {"form": "list", "items": items, "full": len(items) >= MAX_PARTS}
            case "modifiers":
                return drawn | {"parts": self._modifiers(value or {}, path)}
        return drawn | {"signed": shape.signed}

    def _text(self, text: Text) -> Facts:
        other = other_language(self.language)
        is_both = isinstance(text, dict) and self.language in text and other in text
        return {"value": in_language(text), "other": in_language(text, other) if is_both else ""}

    def _options(self, shape: Shape, name: str) -> Options:
        if shape.form == "reference":
            named = ((key, in_language(each)) for key, each in names_of(shape.kind).items())
            return [("", "—"), *sorted(named, key=lambda option: folded(option[1]))]
        words = CHOICES.get(name, self.abilities)
        return [("", "—")] * shape.optional + [(key, str(words[key])) for key in shape.choices]

    def _effect(self, shape: Shape, written: Facts, path: str) -> Facts:
        tag = written.get("effect", "")
        options = [(key, str(CHOICES["effect"][key])) for key in shape.effects]
        choice = {"path": within(path, "effect"), "value": tag, "label": LABELS["effect"]}
        return {
            "choice": _select(choice, [("", "—")] * shape.optional + options, redraws=True),
            "group": self.group(shape.effects[tag], written, path) if tag else None,
        }

    def _items(self, shape: Shape, name: str, values: Any, path: str) -> list[Facts]:
        paths = [within(path, index) for index in range(len(values))]
        if shape.form == "list":
            return [
                self._widget(shape.items[0], name, value, each)
                for value, each in zip(values, paths, strict=True)
            ]
        types = self._options(Shape("reference", kind=shape.kind), name)[1:]
        ranks = [(key, str(label)) for key, label in RANKS.items()]
        return [
            _select({"path": each, "value": key}, types)
            | {"rank": _select({"path": within(each, "rank"), "value": rank}, ranks)}
            for (key, rank), each in zip(values.items(), paths, strict=True)
        ]

    def _modifiers(self, values: Facts, path: str) -> list[Facts]:
        return [
            {
                "form": "number",
                "path": within(path, key),
                "label": label,
                "value": signed(value) if isinstance(value := values.get(key, 0), int) else value,
                "signed": True,
            }
            for key, label in self.abilities.items()
        ]


def _select(drawn: Facts, options: Options, *, redraws: bool = False) -> Facts:
    """A value that is not on offer is kept, so that nothing changes unasked."""
    value, words = str(drawn["value"]), dict(options)
    options = options if value in words else [*options, (value, value)]
    shown = {"value": value, "options": options, "words": words.get(value, value)}
    return drawn | shown | {"form": "select", "redraws": redraws}


def _suits(model: type[Content], written: Facts, name: str) -> bool:
    """An item has only the fields of its kind."""
    kind = written.get("kind", "other")
    suited = {"key", *ALWAYS, *SHOWN_FOR.get(kind, ()), *["damage_types"] * (kind in Item.WEAPONS)}
    return name in suited or not issubclass(model, ItemSpec)
