"""Reading, showing and moving a creature's counters. Only its holder and the GM read of a move."""

from collections.abc import Iterator
from typing import TypedDict

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.counters.models import MAX_COUNT, Reading, top_of
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Chip, chip, chips_of, sheet_parts
from campaign.table.actions import PLAYERS, SEATED, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import ActionForm, RowField, whole_number_field
from campaign.table.panels import panel
from campaign.table.play import Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.view import View
from campaign.table.wording import bold, in_language, phrase
from rules.packs import Counter, Text


def counters_of(creature: Creature) -> dict[str, Counter]:
    known = rulebook().counters
    return {key: each for key, each in known.items() if each.on_enemies or creature.in_party}


def count_of(creature: Creature, counter: Counter) -> int:
    """A maximum may have been lowered since a value was stored."""
    reading = Reading.where(creature=creature, counter=counter.key).first()
    return min(reading.value if reading else counter.start, top_of(counter))


def counts_of(creature: Creature) -> list[tuple[Counter, int]]:
    return [(each, count_of(creature, each)) for each in counters_of(creature).values()]


class CounterForm(ActionForm):
    creature = RowField(access.controlled, label=_("Character"))
    counter = forms.CharField(label=_("Counter"), max_length=60)
    by = whole_number_field(_("Change"), -MAX_COUNT, MAX_COUNT)
    value = whole_number_field(_("Counter"), -MAX_COUNT, MAX_COUNT)


@action(CounterForm, by=SEATED)
def adjust_counter(
    play: Play, *, creature: Creature, counter: str, by: int | None, value: int | None
) -> None:
    chosen = counters_of(creature).get(counter)
    if chosen is None:
        raise stale(gettext("This sheet has no such counter."), field="counter")
    if (by is None) == (value is None):
        raise RefusalError(gettext("Give either a new value or a change."), field="value")
    before, top = count_of(creature, chosen), top_of(chosen)
    after = max(0, min(top, before + (by or 0))) if value is None else value
    if not 0 <= after <= top or (by and after == before):
        cause = gettext("%(name)s goes from 0 to %(most)d.")
        words = {"name": in_language(chosen.name), "most": top}
        raise RefusalError(cause % words, field="" if by else "value")
    if after != before:
        which = {"creature": creature, "counter": chosen.key}
        reading = Reading.where(**which).first() or play.create(Reading, **which, value=before)
        play.change(reading, value=after)
        told = counter_moved(who=creature.name, name=chosen.name, before=before, after=after)
        play.tell(told, gm_and(creature.holder))


@entry_kind("counter")
def counter_moved(*, who: str, name: Text, before: int, after: int) -> Card:
    what = phrase("%(who)s · %(name)s", who=bold(who), name=in_language(name))
    sentence = gettext("%(who)s: %(before)s → %(after)s")
    return Card(phrase(sentence, who=what, before=before, after=bold(after)))


class CounterSummary(TypedDict):
    key: str
    name: str
    value: int
    most: int | None


def _counters(creature: Creature) -> list[CounterSummary]:
    return [
        {"key": each.key, "name": in_language(each.name), "value": value, "most": each.most}
        for each, value in counts_of(creature)
    ]


@chips_of.listen(50)
def _chips(view: View, creature: Creature) -> Iterator[Chip]:
    for each in _counters(creature) if view.seat.is_gm else ():
        most = "" if each["most"] is None else f"/{each['most']}"
        yield chip(f"{each['name']} {each['value']}{most}", "muted")


sheet_parts.listen(40)(lambda view, creature: {"counters": _counters(creature)})
panel("my-counters", "creatures/counters/mine.html", slot="kit", order=37, by=PLAYERS)
