"""A 2d10 roll as facts for the journal, and those facts as the working that people read."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.characters.abilities import ABILITIES
from campaign.table.cards import bold, in_language, number, phrase
from campaign.table.models import Facts
from rules.modifiers import Modifier, Throw


def modifier_facts(modifiers: Iterable[Modifier]) -> list[Facts]:
    return [asdict(modifier) for modifier in modifiers]


def dice_facts(throw: Throw) -> list[Facts]:
    return [
        {"sides": 10, "face": face, "kept": position in throw.kept_at}
        for position, face in enumerate(throw.faces)
    ]


def kept_sum(dice: Sequence[Facts]) -> int:
    return sum(die["face"] for die in dice if die["kept"])


def sum_line(start: object, modifiers: Sequence[Facts], total: int | None = None) -> SafeString:
    """Such as `16 + 3 STR − 2 RES = 17`."""
    parts = format_html_join(
        "",
        " <b>{}\u00a0{}</b>\u00a0{}",
        (
            ("−" if each["value"] < 0 else "+", abs(each["value"]), _label(each))
            for each in modifiers
            if each["value"] or each["source"] == "ability"
        ),
    )
    line = format_html("{}{}", start, parts)
    return line if total is None else format_html("{} = {}", line, bold(number(total)))


def edge_lines(modifiers: Sequence[Facts]) -> list[SafeString]:
    words = edge_words()
    return [
        phrase(
            _("%(source)s: %(edge)s"), source=bold(_label(each)), edge=words[each["edge"]].lower()
        )
        for each in modifiers
        if each["edge"]
    ]


def edge_words() -> dict[int, str]:
    return {
        2: _("Double advantage"),
        1: _("Advantage"),
        0: _("Normal"),
        -1: _("Disadvantage"),
        -2: _("Double disadvantage"),
    }


def _label(modifier: Facts) -> str:
    match modifier["source"]:
        case "ability":
            return str(ABILITIES[modifier["name"]].label)
        case "defence":
            return "RES"
        case "situation":
            return _("situation")
        case _:
            return in_language(modifier["name"])
