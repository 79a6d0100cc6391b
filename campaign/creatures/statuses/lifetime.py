"""A status begins and ends here, and so does the concentration that may hold it."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.prompts.models import Ends, Prompt
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses import awaiting, cards
from campaign.creatures.statuses.awaiting import Wait, threat_of
from campaign.creatures.statuses.conditions import condition_of
from campaign.creatures.statuses.models import Affliction
from campaign.table.cards import presents_sentence
from campaign.table.play import Play
from rules.dice import parse_stored, roll
from rules.packs.base import MAX_TURNS
from rules.statuses import Condition


def end_after(lasts: int | str | None) -> Ends:
    """From a duration as a pack writes it, to the terms of an affliction."""
    return {"until": "fight"} if lasts == "fight" else {"turns": lasts or 0}


def is_immune(creature: Creature, status: str) -> bool:
    return f"status-{status}" in creature.immunities


def afflict(
    play: Play, creature: Creature, status: str, *, quiet: bool = False, **values: Any
) -> None:
    """Its `turns` may be dice, which give at least one: with none, it would never end.

    The turns that the creature has lost while this was awaited come off them. It is `quiet`
    where another card tells of it.
    """
    if isinstance(formula := values.get("turns"), str):
        with play.dice.thrown_for(creature.name):
            rolled = roll(parse_stored(formula), play.dice, "turns")
        values["turns"] = max(1, min(MAX_TURNS, rolled.total))
    condition, turns = Condition(rulebook().statuses[status]), values.get("turns")
    was_felt = turns and not values.get("secret") and awaiting.is_felt_while_awaited(condition)
    wait = awaiting.turns_waited.ask(play, creature) if was_felt else Wait()
    is_spent = bool(turns and turns <= wait.ended)
    if turns and not is_spent:
        values |= {"turns": turns - wait.ended, "elapsed": int(wait.under_way)}
    affliction = play.create(Affliction, creature=creature, status=status, **values)
    kind = cards.status_spent if is_spent else cards.status_given
    cards.tell_status(play, kind, affliction, quiet=quiet and not is_spent)
    take_effect(play, affliction)
    if is_spent:
        play.change(affliction, archived=True)
    elif wait.under_way and creature.hp and condition.forbids("turn"):
        cards.tell_status(play, cards.turn_cut_short, affliction)


def take_effect(play: Play, affliction: Affliction) -> None:
    if not affliction.secret and condition_of(affliction).forbids("concentration"):
        stop_concentrating(play, affliction.creature)


def lift(play: Play, afflictions: Iterable[Affliction]) -> None:
    """Causes of one status that end together are told once to those who knew of them."""
    told = {}
    for affliction in [each for each in afflictions if not each.creature.archived]:
        play.change(affliction, archived=True)
        audience = cards.audience_of_status(affliction)
        told[affliction.creature_id, affliction.status, audience] = affliction
    for affliction in told.values():
        if affliction.status in rulebook().statuses:
            cards.tell_status(play, cards.status_lifted, affliction)


def concentrate(play: Play, caster: Creature, spell: Item) -> None:
    """One spell at a time: the former one ends."""
    stop_concentrating(play, caster)
    play.change(caster, concentrating_id=spell.pk)


def stop_concentrating(play: Play, caster: Creature) -> None:
    if spell := caster.concentrating:
        play.change(caster, concentrating_id=None)
        play.tell(SPELL_ENDED(who=caster.name, what=spell.name), access.onlookers(caster))
        lift(play, Affliction.where(spell=spell))
        # Now rather than at the end of the action, which may cast that spell again.
        for prompt in [
            it for it in Prompt.where() if threat_of(it).get("spell_id") == str(spell.pk)
        ]:
            awaiting.drop_threat(play, prompt)


def let_go_of(play: Play, spell: Item) -> None:
    """For a spell that leaves its caster's sheet."""
    for caster in Creature.where(concentrating=spell):
        stop_concentrating(play, caster)


SPELL_ENDED = presents_sentence("spell_ended", _("%(who)s no longer holds %(what)s"), "spells")
