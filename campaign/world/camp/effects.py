"""What a way out or an outcome does, in the packs' closed vocabulary."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.damage.consequences import suffer
from campaign.creatures.damage.no_effect import tell_no_effect
from campaign.creatures.gear.reach import check_room_for_an_item
from campaign.creatures.making import make_item
from campaign.creatures.sheets.creation import remove_creature
from campaign.creatures.sheets.models import Creature, Item
from campaign.creatures.sheets.wounds import harm, harm_lines, harm_result
from campaign.creatures.timers.passage import Passage
from campaign.table.cards import Card, presents, presents_sentence
from campaign.table.edits import edit_facts
from campaign.table.events import event
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, Play, gm_and
from campaign.table.wording import bold, in_language, phrase
from campaign.world.ailments.contagion import infect, is_infected
from campaign.world.camp.models import Camp
from campaign.world.camp.victims import draw_one
from campaign.world.milestones import fact_learnt, milestone_reached
from campaign.world.supplies.meals import portions_words
from campaign.world.supplies.stocks import Stock
from rules import dice, packs
from rules.durations import MINUTE
from rules.privation import NEEDS


@event
def hunt_ended(play: Play, hunter: Creature) -> None:
    """The hunter has left or died. Combat says what follows."""


def apply_effects(
    play: Play,
    camp: Camp,
    effects: Iterable[packs.EventEffect],
    creatures: Sequence[Creature],
    cause: packs.Text,
) -> None:
    book = rulebook()
    for effect in effects:
        match effect:
            case packs.SetCamp():
                moved = play.change(
                    camp, **effect.model_dump(exclude={"effect"}, exclude_none=True)
                )
                if moved:
                    play.tell("camp_changed", EVERYONE, edit_facts(camp, moved))
            case packs.Remember():
                fact_learnt(play, effect.key, effect.text)
                milestone_reached(play, effect.key)
            case packs.Plain(effect="spoil_supplies"):
                _spoil(play)
            case packs.Plain(effect="hunter_leaves" | "hunter_dies"):
                dismiss_hunter(play, camp, dead=effect.effect == "hunter_dies")
            case _ if not creatures:
                tell_no_effect(play, "nobody")
            case packs.TimedStatus() if effect.status not in book.statuses:
                tell_no_effect(play, "status_gone" if book.options.statuses else "statuses_off")
            case packs.Infect() if effect.disease not in book.diseases:
                tell_no_effect(play, "disease_gone" if book.options.disease else "disease_off")
            case packs.Plain(effect="no_rest"):
                play.change(
                    camp, sleepless=sorted({*camp.sleepless, *(str(c.pk) for c in creatures)})
                )
                play.tell("sleepless", EVERYONE, {"who": ", ".join(c.name for c in creatures)})
            case _:
                for creature in creatures:
                    _strike(play, effect, creature, cause)


def _strike(play: Play, effect: packs.EventEffect, creature: Creature, cause: packs.Text) -> None:
    match effect:
        case packs.Harm():
            with play.dice.thrown_for(creature.name):
                rolled = dice.roll(dice.parse_stored(effect.dice), play.dice, f"harm:{creature.pk}")
            facts, gm_facts = harm(play, creature, max(0, rolled.total), effect.severity)
            facts["dice"] = [asdict(die) for die in rolled.dice]
            play.tell("harmed", EVERYONE, facts, gm_facts=gm_facts)
        case packs.TimedStatus():
            terms = {"status": effect.status, "seconds": effect.minutes * MINUTE, "cause": cause}
            suffer(play, creature, {"effect": "status", **terms})
        case packs.GiveItem():
            check_room_for_an_item(play, creature)
            make_item(play, effect.item, creature)
            play.tell("item_gained", EVERYONE, {"who": creature.name, "what": effect.item.name})
        case packs.Infect():
            _infect(play, creature, effect.disease)
        case packs.Whisper():
            play.tell(
                "whisper", gm_and(creature.holder), {"who": creature.name, "text": effect.text}
            )
        case packs.Plain(effect="damage_item"):
            _damage_item(play, creature)


def _infect(play: Play, creature: Creature, disease: str) -> None:
    germ = rulebook().diseases[disease]
    if is_infected(creature, germ):
        tell_no_effect(play, "infected", creature)
    else:
        infect(play, creature, germ)


def _damage_item(play: Play, creature: Creature) -> None:
    """A weapon or a protection loses a point. Destroying it would be the GM's call."""
    arms = [it for it in creature.gear if it.is_weapon and it.is_at_hand and not it.is_spell]
    if item := draw_one(play, [*arms, *(it for it in creature.worn if it.bonus > 0)]):
        play.change(item, bonus=item.bonus - 1)
        play.tell("gear_damaged", EVERYONE, {"who": creature.name, "what": item.name})
    else:
        tell_no_effect(play, "no_gear", creature)


def _spoil(play: Play) -> None:
    """Half of each stack of food and water, rounded up in the bag and down on a sheet."""
    in_all = 0
    with Passage(play) as passage:
        for stock in (Stock(need, passage.moment) for need in NEEDS):
            carried = [item for each in stock.moment.party for item in stock.own(each)]
            for item in (*stock.shared, *carried):
                lost = (item.quantity + (item.pile == Item.Pile.BAG)) // 2
                play.change(item, quantity=item.quantity - lost)
                passage.tally("spoiled", stock.need, lost)
                in_all += lost
    if not in_all:
        tell_no_effect(play, "no_supplies")


def dismiss_hunter(play: Play, camp: Camp, *, dead: bool) -> None:
    hunter = camp.hunter_in_play
    if hunter is None:
        return
    if dead:
        suffer(play, hunter, {"effect": "dead"})
    else:
        remove_creature(play, creature=hunter)
    hunt_ended(play, hunter)


@presents("harmed")
def harmed_card(facts: Facts) -> Card:
    title = phrase(gettext("%(who)s is hurt"), who=bold(facts["who"]))
    return Card(
        title, facts["dice"], harm_result(facts), "bad", harm_lines(facts), topics=["health"]
    )


@presents("whisper")
def whisper_card(facts: Facts) -> Card:
    title = phrase(gettext("For %(who)s alone"), who=bold(facts["who"]))
    return Card(title, body=in_language(facts["text"]))


@presents("spoiled")
def spoiled_card(facts: Facts) -> Card:
    what = ", ".join(portions_words(*each) for each in facts["counts"].items())
    return Card(phrase(gettext("Lost: %(what)s"), what=bold(what)), topics=["supplies"])


presents_sentence("sleepless", _("No rest tonight for %(who)s"), "night")
presents_sentence("item_gained", _("%(who)s now has: %(what)s"))
