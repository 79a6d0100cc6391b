"""Rolling death saves: one on each turn of a fight, and otherwise one after another."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts.asking import ROLL_KINDS, Question, RollKind, call_for
from campaign.creatures.prompts.causes import lasts_while
from campaign.creatures.prompts.models import Prompt, Step
from campaign.creatures.sheets import access, dying
from campaign.creatures.sheets.dying import DEATH_SAVE, is_dying
from campaign.creatures.sheets.health import change_hp, tally_words, why_not_healed
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Chip, chip, chips_of
from campaign.creatures.sheets.situations import Situation
from campaign.creatures.statuses.turns import turn_starts
from campaign.creatures.timers.passage import Due, Moment, Passage, falls_due
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.dice import Die, die_facts
from campaign.table.forms import ActionForm, RowField
from campaign.table.play import Play
from campaign.table.refusals import already_done, stale
from campaign.table.view import View
from campaign.table.wording import bold, percent, phrase
from rules.durations import ROUND
from rules.growth import DEATH_DIE, PASS_FROM, Tally, after_death_save


class DyingForm(ActionForm):
    creature = RowField(access.party, label=_("Character"))


@action(DyingForm, by=GM)
def steady_creature(play: Play, *, creature: Creature) -> None:
    """As first aid would. It stays at 0 hit points."""
    if not dying.keeps_a_tally(creature) or creature.death_saves.is_steady:
        raise stale(gettext("%s has no death save to roll.") % creature)
    dying.set_tally(play, creature, dying.STEADY)
    play.tell(STEADIED(who=creature.name), access.onlookers(creature))


@action(DyingForm, by=GM)
def request_death_save(play: Play, *, creature: Creature) -> None:
    if not is_dying(creature):
        raise stale(gettext("%s has no death save to roll.") % creature)
    if not dying.await_death_save(play, creature):
        raise already_done()
    play.tell(ASKED(who=creature.name), access.onlookers(creature))


@turn_starts.listen(10)
def _on_its_turn(play: Play, creature: Creature) -> None:
    if is_dying(creature):
        if creature.holder_id and not play.dice.holds(dying.death_step(creature)["purpose"]):
            play.tell(ASKED(who=creature.name), access.onlookers(creature))
        call_for(play, creature, DEATH_SAVE, dying.death_step(creature))


@falls_due.listen(15)
def _upcoming(moment: Moment) -> Iterator[Due]:
    """The clock cannot skip past someone's last breaths."""
    for creature in moment.party if rulebook().options.at_zero == "saves" else ():
        if is_dying(creature) and str(creature.pk) not in moment.fighters:
            what, happen = gettext("Death save"), partial(_halt_for, creature)
            is_listed = not dying.takes_turns.ask(creature)
            yield Due(ROUND, what, happen, creature.name, True, is_listed, interrupts=True)


def _halt_for(creature: Creature, passage: Passage) -> None:
    dying.await_death_save(passage.play, creature)
    passage.interrupt()


@lasts_while(DEATH_SAVE)
def _is_still_dying(prompt: Prompt) -> bool:
    return is_dying(prompt.creature)


def _question(creature: Creature, step: Step) -> Question:
    odds = percent(Fraction(DEATH_DIE - PASS_FROM + 1, DEATH_DIE))
    return Question(gettext("Death save"), tally_words(creature.death_saves), odds=odds)


def _roll(play: Play, creature: Creature, step: Step, situation: Situation) -> None:
    """Without air nobody regains a hit point, so a 20 is then a plain pass."""
    [face] = play.dice.roll(1, DEATH_DIE, step["purpose"])
    rises = face == DEATH_DIE and not why_not_healed(creature)
    if rises:
        change_hp(play, creature, 1)
    else:
        tally = after_death_save(creature.death_saves, min(face, DEATH_DIE - 1))
        dying.set_tally(play, creature, tally)
    dice, tally_now = [die_facts(face, DEATH_DIE)], list(creature.death_saves)
    told = death_save(who=creature.name, dice=dice, tally=tally_now, rises=rises)
    play.tell(told, access.onlookers(creature))


@entry_kind("death_save")
def death_save(*, who: str, dice: list[Die], tally: list[int], rises: bool) -> Card:
    face, now = dice[0]["face"], Tally(*tally)
    result = gettext("Saved") if face >= PASS_FROM else gettext("Failure")
    working = [phrase(gettext("%(sum)s against %(goal)s"), sum=bold(face), goal=PASS_FROM)]
    if rises:
        result, lines = gettext("%d HP") % 1, [gettext("A 20 gives back 1 hit point.")]
    else:
        lines = [gettext("A 1 counts as two failures.")] * (face == 1) + [tally_words(now)]
    return Card(
        phrase(gettext("%(who)s rolls a death save"), who=bold(who)),
        dice,
        result,
        "good" if face >= PASS_FROM else "bad",
        [*working, *lines],
        topics=["health"],
    )


@chips_of.listen(7)
def _chips(view: View, creature: Creature) -> Iterator[Chip]:
    if dying.keeps_a_tally(creature):
        tally = creature.death_saves
        words = gettext("Steady") if tally.is_steady else f"✓{tally.passes} ✗{tally.failures}"
        yield chip(words, "good" if tally.is_steady else "bad", "health")


ROLL_KINDS[DEATH_SAVE] = RollKind(_question, _roll)
STEADIED = presents_sentence("steadied", _("%(who)s is steady, at 0 HP"), "health")
ASKED = presents_sentence("death_save_asked", _("%(who)s must roll a death save"), "health")
