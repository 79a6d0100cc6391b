"""A resource that a d6 may refill at the start of each turn, as a dragon's breath."""

from django.utils.translation import gettext

from campaign.creatures.resources.models import Resource
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.turns import turn_starts
from campaign.table.cards import Card, entry_kind
from campaign.table.dice import Die, die_facts
from campaign.table.play import GM_ALONE, Play
from campaign.table.state.remembering import remembered
from campaign.table.wording import bold, phrase


@remembered
def _recharging(creature: Creature) -> list[Resource]:
    return [each for each in creature.resources if each.recharge]


@turn_starts.listen(20)
def _recharge(play: Play, creature: Creature) -> None:
    for resource in _recharging(creature):
        if resource.most and not resource.left and creature.hp:
            with play.dice.thrown_for(creature.name, by_hand=play.seat.is_gm):
                [face] = play.dice.roll(1, 6, f"recharge:{resource.pk}")
            if face >= resource.recharge:
                play.change(resource, left=resource.most)
            dice, needs = [die_facts(face)], resource.recharge
            told = recharged(who=creature.name, what=resource.name, dice=dice, needs=needs)
            play.tell(told, access.onlookers(creature) if creature.in_party else GM_ALONE)


@entry_kind("recharge")
def recharged(*, who: str, what: str, dice: list[Die], needs: int) -> Card:
    is_back = dice[0]["face"] >= needs
    return Card(
        phrase(gettext("%(who)s tries to recharge: %(what)s"), who=bold(who), what=bold(what)),
        dice,
        gettext("Recharged") if is_back else gettext("Not yet"),
        "good" if is_back else "",
        [gettext("It comes back on %d or more.") % needs],
        topics=["effects"],
    )
