"""Resources come back: with a rest, or at dawn."""

from collections.abc import Collection, Iterator
from functools import partial

from django.utils.translation import gettext

from campaign.creatures.resources.models import Refill, Resource
from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.passage import Due, Moment, Passage, falls_due
from campaign.table.cards import Card, entry_kind
from campaign.table.clock import Clock
from campaign.table.play import Play, gm_and
from campaign.table.state.remembering import remembered
from campaign.table.wording import bold, name_list, phrase
from rules.durations import DAWN, until

ON_A_SHORT_REST = (Refill.SHORT,)
ON_A_NIGHTS_REST = (Refill.SHORT, Refill.NIGHT)


def _at_dawn(creature: Creature) -> tuple[Refill, ...]:
    """Those outside the party have had their night's rest too, out of sight."""
    return (Refill.DAWN,) if creature.in_party else (*ON_A_NIGHTS_REST, Refill.DAWN)


def refill(
    play: Play, creature: Creature, refills: Collection[str], *, quiet: bool = False
) -> None:
    due = (each for each in creature.resources if each.refill in refills)
    if names := [each.name for each in due if play.change(each, left=each.most)]:
        play.tell(refilled(who=creature.name, names=names), gm_and(creature.holder), quiet=quiet)


@remembered
def _awaiting_dawn() -> list[Creature]:
    spent = (each for each in Resource.where() if each.left < each.most)
    return list(dict.fromkeys(it.creature for it in spent if it.refill in _at_dawn(it.creature)))


@falls_due.listen(115)
def _upcoming(moment: Moment) -> Iterator[Due]:
    for creature in filter(moment.includes, _awaiting_dawn()):
        what, happen = gettext("Resources come back"), partial(_dawn, creature)
        wait = until(Clock.current().now, DAWN)
        yield Due(wait, what, happen, creature.name, listed=creature.in_party)


def _dawn(creature: Creature, passage: Passage) -> None:
    refill(passage.play, creature, _at_dawn(creature), quiet=not creature.in_party)


@entry_kind("refilled")
def refilled(*, who: str, names: list[str]) -> Card:
    sentence = gettext("%(who)s gets back: %(what)s")
    return Card(phrase(sentence, who=bold(who), what=name_list(names)), topics=["growth"])
