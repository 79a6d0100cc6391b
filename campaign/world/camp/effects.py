"""What a way out or an outcome does, and how a hunt ends."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Unpack

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.damage.consequences import suffer, tell_no_effect
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.stacks import add_stack, damage_one
from campaign.creatures.gear.written import spec_values
from campaign.creatures.prompts.answering import GEAR_DAMAGED
from campaign.creatures.prompts.models import Consequence
from campaign.creatures.sheets.creation import remove_creature
from campaign.creatures.sheets.health import Harm, harm, harm_lines, harm_result
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.working import rolled_dice
from campaign.creatures.timers.passage import Moment
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.dice import Die
from campaign.table.events import event
from campaign.table.play import EVERYONE, Play, gm_and
from campaign.table.wording import bold, in_language, phrase
from campaign.world.ailments.disease import infect, is_infected
from campaign.world.camp.models import Camp
from campaign.world.camp.pitching import change_camp
from campaign.world.camp.victims import draw_one
from campaign.world.milestones import fact_learnt, milestone_reached
from campaign.world.supplies.meals import portions_words
from campaign.world.supplies.stocks import stacks
from rules import dice, packs
from rules.durations import MINUTE
from rules.packs import NightEvent, Outcome, Text
from rules.privation import NEEDS

ENDING_EFFECTS = ("hunter_leaves", "hunter_dies", "fact")


@event
def hunt_ended(play: Play, hunter: Creature) -> None:
    """The hunter has left or died. Combat says what follows."""


def apply_effects(
    play: Play,
    camp: Camp,
    effects: Iterable[packs.EventEffect],
    creatures: Sequence[Creature],
    cause: Text,
) -> None:
    book = rulebook()
    for effect in effects:
        match effect:
            case packs.SetCamp():
                change_camp(play, effect.model_dump(exclude={"effect"}, exclude_none=True))
            case packs.Remember():
                fact_learnt(play, effect.key, effect.text)
                milestone_reached(play, effect.key)
            case packs.Plain(effect="spoil_supplies"):
                _spoil(play)
            case packs.Plain(effect="hunter_leaves" | "hunter_dies"):
                _dismiss_hunter(play, camp, dead=effect.effect == "hunter_dies")
            case _ if not creatures:
                tell_no_effect(play, "nobody")
            case packs.TimedStatus() if effect.status not in book.statuses:
                tell_no_effect(play, "status_gone" if book.options.statuses else "statuses_off")
            case packs.Infect() if effect.disease not in book.diseases:
                tell_no_effect(play, "disease_gone" if book.options.disease else "disease_off")
            case packs.Plain(effect="no_rest"):
                ids = {*camp.sleepless, *(str(each.pk) for each in creatures)}
                play.change(camp, sleepless=sorted(ids))
                play.tell(SLEEPLESS(who=", ".join(each.name for each in creatures)), EVERYONE)
            case _:
                for creature in creatures:
                    _strike(play, effect, creature, cause)


def _strike(play: Play, effect: packs.EventEffect, creature: Creature, cause: Text) -> None:
    match effect:
        case packs.Harm():
            with play.dice.thrown_for(creature.name):
                rolled = dice.roll(dice.parse_stored(effect.dice), play.dice, f"harm:{creature.pk}")
            shown, whole = harm(play, creature, max(0, rolled.total), effect.severity)
            told = partial(harmed, dice=rolled_dice(rolled))
            play.tell(told(**shown), EVERYONE, for_gm=told(**whole))
        case packs.TimedStatus():
            status = Consequence(effect="status", status=effect.status, cause=cause)
            suffer(play, creature, status | {"seconds": effect.minutes * MINUTE})
        case packs.GiveItem():
            add_stack(play, spec_values(effect.item), creature)
            play.tell(ITEM_GAINED(who=creature.name, what=effect.item.name), EVERYONE)
        case packs.Infect() if is_infected(creature, rulebook().diseases[effect.disease]):
            tell_no_effect(play, "infected", creature)
        case packs.Infect():
            infect(play, creature, rulebook().diseases[effect.disease])
        case packs.Whisper():
            play.tell(whisper(who=creature.name, text=effect.text), gm_and(creature.holder))
        case packs.Plain(effect="damage_item"):
            _damage_item(play, creature)


def _damage_item(play: Play, creature: Creature) -> None:
    """A weapon or a protection loses a point. Destroying it would be the GM's call."""
    arms = [it for it in creature.gear if it.is_weapon and it.is_at_hand and not it.is_spell]
    if item := draw_one(play, [*arms, *(it for it in creature.worn if it.bonus > 0)]):
        damage_one(play, item)
        play.tell(GEAR_DAMAGED(who=creature.name, what=item.name), EVERYONE)
    else:
        tell_no_effect(play, "no_gear", creature)


def _spoil(play: Play) -> None:
    """Half of each stack of food and water, rounded up in the bag and down on a sheet."""
    counts: Counter[str] = Counter()
    for need in NEEDS:
        for item in (it for owner in (None, *Moment().party) for it in stacks(need, owner)):
            if lost := (item.quantity + (item.pile == Item.Pile.BAG)) // 2:
                play.change(item, quantity=item.quantity - lost)
                counts[need] += lost
    if counts:
        play.tell(spoiled(counts=dict(counts)), EVERYONE)
    else:
        tell_no_effect(play, "no_supplies")


def end_hunt(play: Play, camp: Camp, event: NightEvent, *, evaded: bool) -> None:
    """If the GM chose no ending, one follows from what happened. Only its ENDING_EFFECTS apply."""
    if camp.outcomes or not (event.hunt or camp.hunter):
        return
    is_down = camp.hunter_is_down
    play.change(camp, silence=False, offer="")
    if ending := _ending(event, is_down=is_down, evaded=evaded):
        play.change(camp, outcomes=[ending.key])
        lasting = [each for each in ending.effects if each.effect in ENDING_EFFECTS]
        apply_effects(play, camp, lasting, (), cause=event.name)
    else:
        _dismiss_hunter(play, camp, dead=is_down)


def _ending(event: NightEvent, *, is_down: bool, evaded: bool) -> Outcome | None:
    """Of the outcomes where the hunter leaves, the first means gone and the last evaded."""
    wanted = "hunter_dies" if is_down else "hunter_leaves"
    fitting = [it for it in event.outcomes if any(each.effect == wanted for each in it.effects)]
    return fitting[-1 if evaded else 0] if fitting else None


def _dismiss_hunter(play: Play, camp: Camp, *, dead: bool) -> None:
    hunter = camp.hunter_in_play
    if hunter is None:
        return
    if dead:
        suffer(play, hunter, {"effect": "dead"})
    else:
        remove_creature(play, creature=hunter)
    hunt_ended(play, hunter)


@entry_kind("harmed")
def harmed(*, dice: list[Die], **facts: Unpack[Harm]) -> Card:
    title = phrase(gettext("%(who)s is hurt"), who=bold(facts["who"]))
    return Card(title, dice, harm_result(facts), "bad", harm_lines(facts), topics=["health"])


@entry_kind("whisper")
def whisper(*, who: str, text: Text) -> Card:
    return Card(phrase(gettext("For %(who)s alone"), who=bold(who)), body=in_language(text))


@entry_kind("spoiled")
def spoiled(*, counts: Mapping[str, int]) -> Card:
    title = phrase(gettext("Lost: %(what)s"), what=bold(portions_words(counts)))
    return Card(title, topics=["supplies"])


SLEEPLESS = presents_sentence("sleepless", _("No rest tonight for %(who)s"), "night")
ITEM_GAINED = presents_sentence("item_gained", _("%(who)s now has: %(what)s"))
