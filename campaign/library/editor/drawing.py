"""From an entry as it is written, right or wrong, to the editor's widgets."""

from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext

from campaign.content.rulebook import rulebook
from campaign.content.shelf import names_of
from campaign.creatures.emblems.guessing import EMBLEMS
from campaign.creatures.gear.editing import RANKS
from campaign.creatures.money import coins
from campaign.creatures.sheets.working import edge_words
from campaign.library.editor.reading import other_language, within
from campaign.library.editor.shapes import Shape, default_of, shapes_of
from campaign.library.editor.suiting import REDRAWING, is_a_choice, is_offered, is_seldom
from campaign.library.editor.words import HINTS, LABELS, choices_for, label_for, names_for, word_for
from campaign.table.models import Facts
from campaign.table.searching import folded
from campaign.table.wording import decimal, in_language, signed
from rules.packs import Content, Text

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
            if not (in_use or is_offered(model, written, name)):
                continue
            known_as = next(filter(choices_for, names_for(model, name)), name)
            widget = self._widget(shape, known_as, value, within(path, name))
            widget |= {"label": label_for(model, written, name), "in_use": in_use}
            widget["hint"] = word_for(HINTS, model, name)
            is_folded = is_seldom(model, written, name)
            drawn["seldom" if is_folded else "usual"].append(widget)
            drawn["unfolded"] |= is_folded and in_use and shape.form in ("list", "group", "text")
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
                return _select(drawn, self._options(shape, name, value), redraws=name in REDRAWING)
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
                return drawn | {"form": "list", "items": items, "full": len(items) >= shape.most}
            case "modifiers" | "figures":
                return drawn | {"form": "modifiers", "parts": self._figures(shape, value, path)}
            case "money" | "emblem" | "kept":
                return _particular(drawn)
        return drawn | {"signed": shape.signed}

    def _text(self, text: Text) -> Facts:
        other = other_language(self.language)
        is_both = isinstance(text, dict) and self.language in text and other in text
        return {"value": in_language(text), "other": in_language(text, other) if is_both else ""}

    def _options(self, shape: Shape, name: str, chosen: str = "") -> Options:
        if shape.form == "reference":
            named = ((key, in_language(each)) for key, each in names_of(shape.kind).items())
            return [("", "—"), *sorted(named, key=lambda option: folded(option[1]))]
        words = choices_for(name) or self.abilities
        offered = (key for key in shape.choices if key == chosen or is_a_choice(name, key))
        return [("", "—")] * shape.optional + [(key, str(words[key])) for key in offered]

    def _effect(self, shape: Shape, written: Facts, path: str) -> Facts:
        tag = written.get("effect", "")
        offered = (key for key in shape.effects if key == tag or is_a_choice("effect", key))
        options = [(key, str(choices_for("effect")[key])) for key in offered]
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
        has_ranks = rulebook().options.damage_lines or any(values.values())
        return [
            _select({"path": each, "value": key}, types)
            | {"rank": has_ranks and _select({"path": within(each, "rank"), "value": rank}, ranks)}
            for (key, rank), each in zip(values.items(), paths, strict=True)
        ]

    def _figures(self, shape: Shape, values: Facts | None, path: str) -> list[Facts]:
        def shown(key: str) -> object:
            value = (values or {}).get(key, 0 if shape.form == "modifiers" else "")
            return signed(value) if shape.signed and isinstance(value, int) else value

        number = {"form": "number", "signed": shape.signed}
        return [
            number | {"path": within(path, key), "label": label, "value": shown(key)}
            for key, label in self.abilities.items()
        ]


def _particular(drawn: Facts) -> Facts:
    form, value = drawn["form"], drawn["value"]
    if form == "emblem":
        named = (
            (key, capfirst(in_language(each).partition(",")[0])) for key, each in EMBLEMS.items()
        )
        options = sorted(named, key=lambda option: folded(option[1]))
        return _select(drawn, [("", gettext("Automatic")), *options])
    if form == "money" and isinstance(value, int) and coins.currency():
        return drawn | {"value": coins.words(value) if value else ""}
    return drawn | {"form": "key"} if form == "kept" else drawn


def _select(drawn: Facts, options: Options, *, redraws: bool = False) -> Facts:
    """A value that is not on offer is kept, so that nothing changes unasked."""
    value, words = str(drawn["value"]), dict(options)
    options = options if value in words else [*options, (value, value)]
    shown = {"value": value, "options": options, "words": words.get(value, value)}
    return drawn | shown | {"form": "select", "redraws": redraws}
