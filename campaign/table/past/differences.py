"""What a rewrite changes, in plain words, for each reader.

A feature says what a seat may know of some aspect of the table, and how to word a change to it.
Players get nothing else. The GM also gets the name of any other field that changes.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.db.models import BigIntegerField
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.table.clock import Clock
from campaign.table.edits import edit_facts, edit_lines
from campaign.table.models import Change, GameRow, Role, Seat
from campaign.table.past.rewinding import net, row_at
from campaign.table.time_words import date_words

MOST_LINES = 16

Seen = TypeVar("Seen")
Wording = Callable[[Seen, Seen], Iterable[str]]
Covered = Mapping[type[GameRow], Collection[str] | None]  # None stands for all its fields.
Sight = dict[Seat, list[Any]]


class Aspect(NamedTuple):
    look: Callable[[Seat], Any]
    words: Wording[Any]
    covers: Covered


_ASPECTS: dict[int, Aspect] = {}


def differences_in(
    look: Callable[[Seat], Seen], *, order: int, covers: Covered
) -> Callable[[Wording[Seen]], Wording[Seen]]:
    """`look` gives plain values, in no one language. The function words two that differ."""

    def register(words: Wording[Seen]) -> Wording[Seen]:
        _ASPECTS[order] = Aspect(look, words, covers)
        return words

    return register


def sight() -> Sight:
    """What the GM and each player know now."""
    seats = Seat.where(role=Role.GM)[0], *Seat.where(role=Role.PLAYER)
    return {seat: [_ASPECTS[at].look(seat) for at in sorted(_ASPECTS)] for seat in seats}


def lines_since(before: Sight, changes: list[Change]) -> dict[Seat, list[dict[str, str]]]:
    """For each seat, lines in every language."""
    after, lines = sight(), {}
    for seat, seen in before.items():
        worded = {}
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                found = list(_lines(seen, after[seat]))
                worded[language] = _shortened(found + _others(changes) if seat.is_gm else found)
        each_line = zip(*worded.values(), strict=False)
        lines[seat] = [dict(zip(worded, texts, strict=True)) for texts in each_line]
    return lines


def moved(who: object, before: object, after: object) -> str:
    return _("%(who)s: %(before)s → %(after)s") % {"who": who, "before": before, "after": after}


def _lines(before: list[Any], after: list[Any]) -> Iterator[str]:
    for at, was, now in zip(sorted(_ASPECTS), before, after, strict=True):
        if was != now:
            yield from _ASPECTS[at].words(was, now)


def _others(changes: list[Change]) -> list[str]:
    lines = []
    for key, fields in net(changes).items():
        row = row_at(key)
        if "archived" in fields:  # Of a row that comes or goes, nothing else is said.
            is_named = hasattr(row, "name") or hasattr(row, "title")
            fields = {"archived": fields["archived"]} if is_named else {}
        elif row.archived:
            continue
        for covered in (it.covers.get(row._meta.model, ()) for it in _ASPECTS.values()):
            fields = {n: it for n, it in fields.items() if covered is not None and n not in covered}
        facts = edit_facts(row, {name: it for name, it in fields.items() if _is_told(row, name)})
        lines += [f"{row} · {line}" for line in edit_lines(facts)]
    return list(dict.fromkeys(lines))


def _is_told(row: GameRow, name: str) -> bool:
    """Not bookkeeping, which has no label, nor a count of seconds, which follows the clock."""
    field: Any = row._meta.get_field(name)
    is_a_timer = name in row.amounts and isinstance(field, BigIntegerField)
    return name == "archived" or (isinstance(field.verbose_name, Promise) and not is_a_timer)


def _shortened(lines: list[str]) -> list[str]:
    if (more := len(lines) - MOST_LINES) <= 1:
        return lines
    return [*lines[:MOST_LINES], ngettext("And %d more change", "And %d more changes", more) % more]


@differences_in(lambda _seat: Clock.current().now // 60, order=60, covers={Clock: {"now", "goal"}})
def _time(before: int, after: int) -> list[str]:
    return [moved(_("Time"), date_words(before * 60), date_words(after * 60))]
