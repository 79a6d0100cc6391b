"""From the editor's fields to an entry as a pack would hold it, right or wrong.

A field is named by its path, such as `ways.0.name`. `path#` counts a list's items, and `path@`
is a text in the other language.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext

from campaign.content.files.errors import UnreadableError
from campaign.content.shelf import key_for, names_of
from campaign.creatures.money import coins
from campaign.library.checking import Mistake
from campaign.library.editor.shapes import Shape, shapes_of
from campaign.library.importers.lines import rows_of_text, text_of_rows
from campaign.table.models import Facts
from campaign.table.refusals import cause_of
from campaign.table.searching import folded
from campaign.table.wording import in_language
from rules.messages import RuleError
from rules.packs import Content

WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
DECIMAL = re.compile(r"[0-9]{1,9}[.,][0-9]{1,2}")


def other_language(language: str) -> str:
    return "en" if language == "fr" else "fr"


def within(path: str, step: object) -> str:
    return f"{path}.{step}" if path else str(step)


@dataclass(frozen=True)
class Draft:
    typed: Mapping[str, str]
    language: str
    mistakes: list[Mistake] = field(default_factory=list)  # Where the check would be vague.

    def group(self, model: type[Content], path: str = "") -> Facts:
        shapes = shapes_of(model).items()
        values = {name: self._value(shape, within(path, name)) for name, shape in shapes}
        for name, shape in shapes:
            if shape.form == "choice" and model.model_fields[name].is_required():
                values[name] = values[name] or shape.choices[0]  # As its list will be drawn.
        return {name: value for name, value in values.items() if value is not None}

    def _value(self, shape: Shape, path: str) -> Any:
        """None where nothing is said."""
        typed = self.typed.get(path, "").strip()
        match shape.form:
            case "text":
                return self._text(path)
            case "switch":
                return typed == "true" if typed else None
            case "number" if shape.decimal and DECIMAL.fullmatch(typed):
                return float(typed.replace(",", "."))
            case "number" | "amount" | "turns":
                return _fight_or(self._number(path))
            case "group":
                return self._optional_group(shape, path)
            case "effect":
                return self._effect(shape, path)
            case "list":
                return self._list(shape, path)
            case "ranks":
                return self._ranks(shape, path)
            case "modifiers" | "figures":
                return self._by_ability(shape, path)
            case "money":
                return self._money(path)
        return typed or None

    def _text(self, path: str) -> str | Facts | None:
        first, second = (
            self.typed.get(name, "").replace("\r\n", "\n").strip() for name in (path, f"{path}@")
        )
        if first and second and first != second:
            english, french = (second, first) if self.language == "fr" else (first, second)
            return {"en": english, "fr": french}
        return first or second or None

    def _number(self, path: str) -> int | str | None:
        """What is not a whole number stays as typed, for the check to name."""
        typed = self.typed.get(path, "")
        plain = "".join(typed.split()).replace("−", "-")
        return int(plain) if WHOLE_NUMBER.fullmatch(plain) else typed.strip() or None

    def _by_ability(self, shape: Shape, path: str) -> Facts:
        """A modifier of 0 says nothing, where a printed figure of 0 does."""
        numbers = {key: self._number(within(path, key)) for key in shape.choices}
        unsaid = (None, 0) if shape.form == "modifiers" else (None,)
        return {key: value for key, value in numbers.items() if value not in unsaid}

    def _money(self, path: str) -> int | str | None:
        """In the table's coins. With none, a bare count."""
        typed = self.typed.get(path, "").strip()
        if not (typed and coins.currency()):
            return self._number(path)
        try:
            return coins.read(typed[: coins.LONGEST_AMOUNT])
        except RuleError as error:
            self.mistakes.append(Mistake(tuple(path.split(".")), cause_of(error)))
            return typed

    def _asked(self, verb: str, path: str) -> bool:
        """Whether this is the button that was tapped."""
        return self.typed.get("do") == f"{verb} {path}"

    def _optional_group(self, shape: Shape, path: str) -> Facts | None:
        wanted = not shape.optional or self._count(path) or self._asked("add", path)
        return self.group(shape.model, path) if wanted and not self._asked("remove", path) else None

    def _effect(self, shape: Shape, path: str) -> Facts | None:
        tag = self.typed.get(within(path, "effect"), "")
        if tag not in shape.effects and shape.optional:
            return None
        tag = tag if tag in shape.effects else next(iter(shape.effects))
        return {"effect": tag, **self.group(shape.effects[tag], path)}

    def _count(self, path: str, most: int = 1) -> int:
        count = self._number(f"{path}#")
        return max(0, min(count, most)) if isinstance(count, int) else 0

    def _paths(self, path: str, most: int) -> list[str]:
        """Of a list's items, once the button that was tapped has had its effect."""
        count = min(self._count(path, most) + self._asked("add", path), most)
        paths = [within(path, index) for index in range(count)]
        for index in range(1, count):
            if self._asked("up", paths[index]):
                paths[index - 1 : index + 1] = paths[index], paths[index - 1]
                break
        return [each for each in paths if not self._asked("remove", each)]

    def _list(self, shape: Shape, path: str) -> list[Any]:
        item = shape.items[0]
        values = (self._value(item, each) for each in self._paths(path, shape.most))
        return [next(iter(item.choices), "") if each is None else each for each in values]

    def _ranks(self, shape: Shape, path: str) -> Facts:
        ranks: Facts = {}
        for each in self._paths(path, shape.most):
            unused = (key for key in names_of(shape.kind) if key not in ranks)
            if key := self.typed.get(each) or next(unused, ""):
                ranks[key] = self._number(within(each, "rank")) or 0
        return ranks


def _fight_or(value: int | str | None) -> int | str | None:
    is_fight = isinstance(value, str) and folded(value) in ("fight", folded(gettext("fight")))
    return "fight" if is_fight else value


def with_keys(model: type[Content], written: Facts, taken: Collection[str] = ()) -> Facts:
    """Keys are never typed: each is made from the words beside it, and then kept."""
    keyed = dict(written)
    for name, shape in shapes_of(model).items():
        value = written.get(name)
        if shape.form == "key" and not value:
            words = written.get(f"{name}_text") or written.get("name") or written.get("text") or ""
            keyed[name] = key_for(in_language(words, "en"), taken)
        elif shape.form == "list" and value:
            keyed[name] = []
            for each in value:
                used = [it.get("key") for it in (*value, *keyed[name]) if isinstance(it, dict)]
                keyed[name].append(_keyed(shape.items[0], each, [key for key in used if key]))
        elif value:
            keyed[name] = _keyed(shape, value, ())
    return keyed


def _keyed(shape: Shape, value: Any, taken: Collection[str]) -> Any:
    if shape.form == "effect":
        return with_keys(shape.effects[value["effect"]], value, taken)
    return with_keys(shape.model, value, taken) if shape.form == "group" else value


def typed_rows(rows: Sequence[Facts]) -> str:
    """A random table is typed as one text, a row to a line."""
    return text_of_rows([{"weight": 1, **row, "text": in_language(row["text"])} for row in rows])


def read_rows(typed: str, former: Sequence[Facts]) -> tuple[list[Facts], list[str], list[Mistake]]:
    """With remarks and mistakes. A row whose words have not changed keeps its translation."""
    try:
        rows, remarks = rows_of_text(typed) if typed.strip() else ([], [])
    except UnreadableError as error:
        return [], [], [Mistake(("rows",), cause) for cause in error.mistakes]
    kept = {in_language(row["text"]): row["text"] for row in former}
    return [row | {"text": kept.get(row["text"], row["text"])} for row in rows], remarks, []
