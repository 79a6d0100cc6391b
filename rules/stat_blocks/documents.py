"""A creature as named fields: those of Fantasy Statblocks, or of the French DRS's front matter."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rules.stat_blocks.abilities import Abilities
from rules.stat_blocks.assembling import assembled
from rules.stat_blocks.drs import figures_of_drs
from rules.stat_blocks.foundry import block_of_actor, is_actor
from rules.stat_blocks.passages import named_passages
from rules.stat_blocks.printed import ABILITIES, CAIRN_ABILITIES, Passage, StatBlock
from rules.stat_blocks.values import at, fields_of, list_of, text_of, whole_of
from rules.stat_blocks.words import ABILITY, LABELS, PARTS


def block_in(
    document: Any, body: Sequence[Passage] = (), *, is_declared: bool = False
) -> StatBlock | None:
    """None if it has too few figures to be a creature. `body` is the text under a front matter."""
    if is_actor(document):
        return block_of_actor(document)
    fields = {_words(name): value for name, value in fields_of(document).items()}
    figures = {kind: _figure(kind, value) for kind, value in _labelled(fields)}
    abilities = _abilities(fields)
    if at(fields, "ability scores.for"):
        figures |= figures_of_drs(fields, abilities)
    else:
        kind = " ".join(filter(None, (text_of(fields.get(it)) for it in ("size", "type"))))
        kind += f" ({subtype})" if (subtype := text_of(fields.get("subtype"))) else ""
        figures["description"] = text_of([kind, fields.get("alignment")])
    given = (figures.get("hp"), figures.get("armour_class"), abilities)
    if sum(map(bool, given)) < 2 and not is_declared:
        return None
    return assembled(name_of(fields), figures, abilities, [*_passages(fields), *body])


def _words(name: str) -> str:
    """As in "hit points", from "hitPoints" or "hit_points"."""
    return re.sub("_|(?<=[a-z])(?=[A-Z])", " ", name).lower()


def name_of(document: Any) -> str:
    return " ".join(text_of(at(document, "name", "title", "nom", "monster", "creature")).split())


def _labelled(fields: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in fields.items():
        kind = "skills" if name == "skillsaves" else LABELS.whole(name)
        if kind and value is not None and not (kind == "attacks" and isinstance(value, list)):
            yield kind, value


def _figure(kind: str, value: Any) -> str:
    """As a block would print it."""
    if kind in ("armour_class", "hp") and isinstance(value, list | dict):
        first = value[0] if isinstance(value, list) and value else value
        return text_of(
            at(first, "value", "average", "max", "ac") if isinstance(first, dict) else first
        )
    pairs = [pair for each in list_of(value) or [value] for pair in _pairs(each)]
    if kind in ("saves", "skills") and pairs:
        totals = ((name, whole_of(total)) for name, total in pairs)
        return ", ".join(f"{name.capitalize()} {n:+}" for name, n in totals if n is not None)
    pairs.sort(key=lambda pair: pair[0] != "walk")
    words = ", ".join(f"{name} {text_of(each)}" for name, each in pairs if text_of(each))
    return (words.removeprefix("walk ") or text_of(value)).replace("\n", " ")


def _pairs(value: Any) -> list[tuple[str, Any]]:
    fields = fields_of(value)
    if "name" in fields:
        return [(text_of(fields["name"]), at(fields, "desc", "value") or "")]
    return [(text_of(name.replace("_", " ")), each) for name, each in fields.items()]


def _abilities(fields: dict[str, Any]) -> Abilities:
    given = at(fields, "stats", "ability scores", "abilities", "attributes") or fields
    if isinstance(given, str):
        given = re.split(r"[,;]", given.strip("[]"))
    named: dict[Any, Any] = {ABILITY.whole(name): each for name, each in fields_of(given).items()}
    if len(list_of(given)) in (3, 6):
        named = dict(zip(ABILITIES if len(given) == 6 else CAIRN_ABILITIES, given, strict=True))
    abilities = Abilities()
    for key in ABILITIES:
        if found := re.match(r" ?([-+]?)[0-9]{1,2}(?![0-9])", str(named.get(key))):
            abilities.add(key, [(int(found[0]), not found[1])])
    return abilities


def _passages(fields: dict[str, Any]) -> Iterator[Passage]:
    for name, value in fields.items():
        part = PARTS.whole(name)
        if not part or part == "figures":
            continue
        if name == "spells":
            lines = (": ".join(map(text_of, it)) for each in list_of(value) for it in _spells(each))
            yield from (Passage("Spells", text, part) for text in ["\n".join(lines)] if text)
            continue
        if isinstance(value, str):
            yield from named_passages("", text_of(value), part)
        for each in list_of(value):
            title, text = each if len(list_of(each)) == 2 else (at(each, "name", "nom"), each)
            text = (
                at(text, "desc", "description", "text", "entries")
                if isinstance(text, dict)
                else text
            )
            yield from named_passages(
                " ".join(text_of(title).split()).rstrip(".:"), text_of(text), part
            )


def _spells(value: Any) -> list[tuple[Any, ...]]:
    return list(value.items()) if isinstance(value, dict) else [(value,)]
