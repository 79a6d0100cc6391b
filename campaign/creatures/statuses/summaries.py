"""A creature's statuses as far as a seat may know them, and the GM's panel for giving one."""

from typing import TypedDict

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.models import Affliction, Creature
from campaign.creatures.statuses.breath import rounds_left, stops_breath
from campaign.creatures.statuses.cards import details, status_facts, turns_words
from campaign.creatures.statuses.conditions import known_afflictions
from campaign.table.actions import GM
from campaign.table.panels import panel
from campaign.table.time_words import duration_words, minutes_left
from campaign.table.view import View
from campaign.table.wording import in_language
from rules.durations import MINUTE, ROUND
from rules.packs import Tick
from rules.statuses import Condition


class StatusSummary(TypedDict, total=False):
    id: str
    key: str
    name: str
    text: str
    tone: str
    icon: str
    left: str
    # On its victim's own sheet.
    details: str
    remedy: str
    # There, for the GM's form.
    until: str
    saving: str
    amount: int | None
    degree: str
    turns: int | None
    minutes: int | None
    source: str | None
    breath: int | None
    degrees: list[tuple[str, str]]
    ticks: bool


def status_summaries(view: View, creature: Creature, *, own: bool = False) -> list[StatusSummary]:
    """A confided secret shows on its victim's `own` sheet, and never as a badge."""
    return [
        _summary(view, each, own=own)
        for each in known_afflictions(creature)
        if view.seat.is_gm or not each.secret or (own and each.confided)
    ]


def _summary(view: View, affliction: Affliction, *, own: bool) -> StatusSummary:
    book = rulebook()
    status = book.statuses[affliction.status]
    shown: StatusSummary = {
        "id": str(affliction.pk),
        "key": status.key,
        "name": in_language(status.name),
        "text": in_language(status.text),
        "tone": "secret" if affliction.secret else status.tone,
        "icon": status.shown_icon,
        "left": _left(affliction),
    }
    if own:
        shown["details"] = details(status_facts(affliction, for_gm=view.seat.is_gm))
        shown["remedy"] = in_language(status.remedy or "")
    if own and view.seat.is_gm:
        shown |= {
            "until": affliction.until,
            "saving": affliction.saving,
            "amount": affliction.amount,
            "degree": affliction.degree,
            "turns": affliction.turns or None,
            "minutes": -(-affliction.seconds // MINUTE) or None,
            "source": affliction.stored("source_id"),
            "breath": rounds_left(affliction) if stops_breath(affliction) else None,
            "degrees": [(each.key, in_language(each.name)) for each in status.degrees],
            "ticks": bool(Condition(status).has(Tick)),
        }
    return shown


def _left(affliction: Affliction) -> str:
    if stops_breath(affliction):
        rounds = rounds_left(affliction)
        return duration_words(rounds * ROUND) if rounds else ""
    if affliction.turns:
        return turns_words(affliction.turns)
    return minutes_left(affliction.seconds) if affliction.seconds else ""


panel("give-status", "creatures/statuses/give.html", slot="moves", order=15, by=GM)
