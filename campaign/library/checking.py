"""Checks content against the pack format, and names every mistake by its place and its cause."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from django.utils.translation import gettext as _
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from campaign.table.models import Facts
from campaign.table.wording import in_language
from rules.packs import HEADER, KINDS, Entry, Pack
from rules.packs.base import JUST_TYPED
from rules.packs.references import Path, references

LONGEST_QUOTE = 60

Known = Callable[[str], Collection[str]]  # The keys that a kind already has.


@dataclass(frozen=True)
class Mistake:
    path: Path  # Within the document.
    cause: str
    lacks: tuple[str, str] | None = None  # The kind and key of an entry that it names in vain.


def check_entry(
    kind: str, written: object, *, typed: bool = False
) -> tuple[Entry | None, list[Mistake]]:
    """Its shape alone: see `unknown_references`. What was just `typed` has stricter dice."""
    try:
        entry = KINDS[kind].model_validate_json(
            json.dumps(written), context=JUST_TYPED if typed else None
        )
    except ValidationError as error:
        # A list whose only item is faulty is not also too short.
        errors = (it for it in error.errors() if it["type"] != "too_short" or not it["input"])
        found = (Mistake(_path(each, written), _cause(each)) for each in errors)
        return None, list(dict.fromkeys(found))
    parts = (name for name in ("ways", "outcomes", "degrees") if hasattr(entry, name))
    twice = [m for name in parts for m in _repeated((name,), [p.key for p in getattr(entry, name)])]
    return entry, twice


def unknown_references(entry: Entry, known: Known) -> list[Mistake]:
    cause = _("Nothing in the library or in this file has the key “%s”.")
    return [
        Mistake(path, cause % key, (kind, key))
        for path, kind, key in references(entry)
        if key not in known(kind)
    ]


def check_pack(document: Facts, known: Known) -> tuple[dict[str, list[Entry]], list[Mistake]]:
    """Its sound entries by kind, and the mistakes of the others, all at once."""
    mistakes = list(outline_mistakes(document))
    lists = {kind: document[kind] for kind in KINDS if isinstance(document.get(kind), list)}
    keys = {kind: [_key_of(each) for each in lists.get(kind, ())] for kind in KINDS}
    at_hand = {kind: {*known(kind), *keys[kind]} for kind in KINDS}
    entries: dict[str, list[Entry]] = {}
    for kind, listed in lists.items():
        mistakes += _repeated((kind,), keys[kind])
        for index, written in enumerate(listed):
            entry, own = check_entry(kind, written)
            sound = entry or _sound_part(kind, written, own)
            own += unknown_references(sound, at_hand.__getitem__) if sound else []
            mistakes += [replace(each, path=(kind, index, *each.path)) for each in own]
            if entry and not own:
                entries.setdefault(kind, []).append(entry)
    return entries, mistakes


def _sound_part(kind: str, written: object, mistakes: Sequence[Mistake]) -> Entry | None:
    """A faulty entry without its faulty fields, so that what the others name is checked too."""
    if not isinstance(written, dict):
        return None
    faulty = {each.path[:1] for each in mistakes}
    rest = {name: value for name, value in written.items() if (name,) not in faulty}
    return check_entry(kind, {"key": "a", "name": "a", **rest})[0]


def place_of(path: Path, document: object) -> str:
    """Such as `statuses › 3 (Soaked) › effects › 1 › amount`, counting from 1."""
    steps = []
    for step in path:
        document = _within(document, step)
        name = document.get("name") if isinstance(document, dict) else None
        title = str(in_language(name)) if name and isinstance(name, str | dict) else ""
        if isinstance(step, str):
            steps.append(step[:LONGEST_QUOTE])
        else:
            steps.append(f"{step + 1} ({title[:LONGEST_QUOTE]})" if title else str(step + 1))
    return " › ".join(steps)


def outline_mistakes(document: Facts) -> Iterator[Mistake]:
    for name in HEADER:
        allowed = [json.dumps(each) for each in get_args(Pack.model_fields[name].annotation)]
        if json.dumps(document.get(name)) not in allowed:
            yield Mistake((name,), _("It must be: %s.") % ", ".join(allowed))
    if (kit := document.get("kit")) is not None:
        outline = {**HEADER, "name": document.get("name", ""), "kit": kit}
        try:
            Pack.model_validate_json(json.dumps(outline))
        except ValidationError as error:
            yield from (Mistake(_path(each, outline), _cause(each)) for each in error.errors())
    for name, value in document.items():
        if name in KINDS and not isinstance(value, list):
            yield Mistake((name,), _("It must be a list."))
        elif name not in {*KINDS, *HEADER, "name", "kit"}:
            yield Mistake((name,), _("There is no such field."))


def _key_of(written: object) -> str:
    key = written.get("key") if isinstance(written, dict) else None
    return key if isinstance(key, str) else ""


def _repeated(path: Path, keys: Sequence[str]) -> Iterator[Mistake]:
    seen: set[str] = set()
    for index, key in enumerate(keys):
        if key and key in seen:
            cause = _("The key “%s” is used twice.") % key[:LONGEST_QUOTE]
            yield Mistake((*path, index, "key"), cause)
        seen.add(key)


def _within(value: object, step: str | int) -> Any:
    if isinstance(value, list) and isinstance(step, int):
        return value[step] if step < len(value) else None
    return value.get(step) if isinstance(value, dict) else None


def _path(error: ErrorDetails, written: object) -> Path:
    """Pydantic's own also names the branches of unions, which are not in the document."""
    path: list[str | int] = []
    tagged = None
    for position, step in enumerate(error["loc"], 1):
        is_absent = error["type"] == "missing" and position == len(error["loc"])
        is_there = step in written if isinstance(written, dict) else isinstance(step, int)
        # An effect's name comes before its fields, and one of those may have the same name.
        if tagged is not written and _within(written, "effect") == step:
            tagged = written
        elif is_there or is_absent:
            path.append(step)
            written = _within(written, step)
    return (*path, "effect") if error["type"].startswith("union_tag") else tuple(path)


def _cause(error: ErrorDetails) -> str:
    kind, figures = error["type"], error.get("ctx", {})
    if kind == "rule":
        return _(figures["template"]) % figures
    choices = str(figures.get("expected") or figures.get("expected_tags")).replace(" or ", ", ")
    causes = {
        ("missing", "union_tag_not_found", "too_short"): _("This is needed."),
        ("extra_forbidden", "unexpected_keyword_argument"): _("There is no such field."),
        ("literal_error", "union_tag_invalid"): _("It must be: %s.") % choices.replace("'", '"'),
        ("int_type",): _("It must be a whole number."),
        ("float_type",): _("It must be a number."),
        ("bool_type",): _("It must be true or false."),
        ("string_type",): _("It must be a text."),
        ("tuple_type",): _("It must be a list."),
        ("dict_type", "model_type", "dataclass_type"): _(
            "It must be a set of fields, between braces."
        ),
        ("greater_than_equal",): _("It must be at least %s.") % int(figures.get("ge", 0)),
        ("less_than_equal",): _("It must be at most %s.") % int(figures.get("le", 0)),
        ("too_long", "string_too_long"): _("It is longer than %s.") % figures.get("max_length"),
        ("string_pattern_mismatch",): _(
            "A key has up to 60 lower-case letters, digits or _, and starts with a letter."
        ),
    }
    found = (cause for kinds, cause in causes.items() if kind in kinds)
    return next(found, _("It cannot be read."))
