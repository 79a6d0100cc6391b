"""What statuses do at the start and at the end of their victim's turn."""

from django.utils.translation import gettext as _

from campaign.characters import access
from campaign.characters.health import change_hp, hp_line
from campaign.characters.models import Affliction, Creature
from campaign.damage.consequences import suffer
from campaign.damage.saves import awaits_recovery, call_for_recovery
from campaign.library.content import rulebook
from campaign.statuses.breath import breath_rounds, gasp, stops_breath
from campaign.statuses.conditions import in_force, known_afflictions
from campaign.statuses.lifetime import lift
from campaign.table.cards import Card, bold, in_language, phrase, presents, signed
from campaign.table.models import Facts
from campaign.table.play import Play
from rules.packs import Status
from rules.statuses import ticks


def start_turn(play: Play, creature: Creature) -> None:
    book = play.load(rulebook)
    for status, amount in ticks(in_force(book, creature)):
        if creature.hp:
            hurt(play, creature, status, amount)
    for affliction in known_afflictions(book, creature):
        breathless = stops_breath(book, affliction)
        # Counted no further than it matters, so that later turns do not stand in an undo's way.
        if breathless or _awaits_its_first_turn(affliction):
            play.change(affliction, elapsed=affliction.elapsed + 1)
        if breathless:
            _choke(play, creature, affliction)


def resume_turn(play: Play, creature: Creature) -> None:
    """A status that came while it waited weighs on the delayed turn, which so counts as one."""
    for affliction in known_afflictions(play.load(rulebook), creature):
        if _awaits_its_first_turn(affliction):
            play.change(affliction, elapsed=1)


def end_turn(play: Play, creature: Creature) -> None:
    """A status that came during this turn has not cost one yet."""
    for affliction in known_afflictions(play.load(rulebook), creature):
        if not affliction.elapsed:
            continue
        if affliction.turns == 1:
            lift(play, [affliction])
            continue
        if affliction.turns:
            play.change(affliction, turns=affliction.turns - 1)
        if affliction.saving and creature.hp and not awaits_recovery(affliction):
            call_for_recovery(play, creature, affliction, affliction.saving)


def _awaits_its_first_turn(affliction: Affliction) -> bool:
    return not affliction.elapsed and bool(affliction.turns or affliction.saving)


def _choke(play: Play, creature: Creature, affliction: Affliction) -> None:
    book = play.load(rulebook)
    status, (gives_out, drops) = book.statuses[affliction.status], breath_rounds(book, creature)
    if affliction.elapsed == gives_out:
        gasp(play, creature)
    elif affliction.elapsed == drops:
        hurt(play, creature, status, creature.hp)
        if status.smothers:
            suffer(play, creature, {"effect": "dead"})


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
