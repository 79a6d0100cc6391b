"""Taking a place in the order: rolled at once, or by the player when asked."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts.asking import ROLL_KINDS, Question, RollKind, call_for
from campaign.creatures.prompts.causes import withdraw
from campaign.creatures.prompts.models import Prompt, Step
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_part, naming
from campaign.creatures.sheets.models import Creature, Side
from campaign.creatures.sheets.situations import Situation
from campaign.creatures.sheets.working import dice_facts
from campaign.table.play import EVERYONE, GM_ALONE, Play
from combat.fights import cards
from combat.fights.flow import pass_turn, running_fight, save_order
from combat.fights.groups import by_kind, fellow_in, group_name, shared_kind
from combat.fights.models import Fight
from rules.turns import Order, Place


def rolled_in(play: Play, order: Order, creatures: Iterable[Creature]) -> Order:
    """Roll for these creatures, and tell each audience the rolls that it may see.

    Foes of one kind roll once, and not at all if others of that kind are already fighting.
    """
    rolls, seen = list[cards.InitiativeRoll](), list[cards.InitiativeRoll]()
    for members in by_kind(creatures):
        if (fellow := fellow_in(order, members[0])) is None:
            shown = [each for each in members if not access.is_concealed(each)]
            fellow = (shown or members)[0]
            roll = _roll(play, fellow)
            order = order.joined(_place(fellow, roll["total"]))
            rolls.append(roll | {"who": group_name(members)})
            seen += [roll | {"who": group_name(shown)}] if shown else []
        for creature in members:
            if creature != fellow:
                order = order.joined_with(str(creature.pk), str(fellow.pk))
    if rolls:
        told, whole = (cards.initiative(**naming(), dice=[], rolls=it) for it in (seen, rolls))
        play.tell(told, EVERYONE if seen else GM_ALONE, for_gm=whole)
    return order


def _roll(play: Play, creature: Creature) -> cards.InitiativeRoll:
    core = rulebook().core
    agility = ability_part(core, creature, "agi").value
    with play.dice.thrown_for(creature.name):
        throw, total = core.initiative(agility, play.dice, _purpose(creature))
    return {"who": creature.name, "dice": dice_facts(throw), "agility": agility, "total": total}


def _place(creature: Creature, initiative: int) -> Place:
    who, with_the_party = str(creature.pk), creature.in_party or creature.side == Side.ALLY
    return Place(who, initiative, with_the_party, group=who if shared_kind(creature) else "")


def ask_for_initiative(play: Play, creature: Creature) -> None:
    call_for(play, creature, "initiative", {"purpose": _purpose(creature)}, lapses=True)


def roll_for_the_late(play: Play) -> Order:
    order = Fight.current().order
    creatures = _late(order)
    withdraw(play, (it for it in Prompt.where(kind="initiative") if it.creature in creatures))
    return rolled_in(play, order, creatures)


def begin_if_ready(play: Play, order: Order) -> None:
    """Save the order. The first round starts as soon as nobody is left to roll."""
    if order.round or _late(order):
        save_order(play, order)
    else:
        pass_turn(play, order)


def _late(order: Order) -> list[Creature]:
    unrolled = {place.who for place in order.present if place.initiative is None}
    return Creature.among(unrolled)


def _purpose(creature: Creature) -> str:
    return f"initiative:{creature.pk}"


def _resolve(play: Play, creature: Creature, step: Step, situation: Situation) -> None:
    begin_if_ready(play, rolled_in(play, running_fight().order, [creature]))


ROLL_KINDS["initiative"] = RollKind(lambda creature, step: Question(_("Initiative")), _resolve)
