"""Hit points that a status takes, past any defence."""

from django.utils.translation import gettext as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import change_hp, hp_line
from campaign.creatures.sheets.models import Creature
from campaign.table.cards import Card, presents
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.wording import bold, in_language, phrase, signed
from rules.packs import Status


def hurt(play: Play, creature: Creature, status: Status, amount: int) -> None:
    change = change_hp(play, creature, -amount)
    facts: Facts = {"who": creature.name, "key": status.key, "name": status.name, "amount": amount}
    for_players = {**facts, "hp": change.for_players or change.for_gm}
    if creature.is_enemy and not creature.hp:
        for_players["amount"] = None  # It may be all the hit points that it had.
    play.tell(
        "tick", access.onlookers(creature), for_players, gm_facts={**facts, "hp": change.for_gm}
    )


@presents("tick")
def tick_card(facts: Facts) -> Card:
    status = bold(in_language(facts["name"]))
    return Card(
        phrase(_("%(who)s suffers: %(status)s"), who=bold(facts["who"]), status=status),
        result=_("%s HP") % signed(-facts["amount"]) if facts["amount"] else "",
        tone="bad",
        working=[hp_line(facts["hp"])],
        topics=[f"status-{facts['key']}"],
    )
