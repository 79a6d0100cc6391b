"""Falls, jumps, and going without air."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, Unpack

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.damage.consequences import status_threat, suffer
from campaign.creatures.prompts.asking import ROLL_KINDS, RollKind, call_for
from campaign.creatures.prompts.causes import lasts_while
from campaign.creatures.prompts.requests import TrialStep, roll_step, trial_question, trial_step
from campaign.creatures.sheets import access
from campaign.creatures.sheets.checks import Trial, skill_trial
from campaign.creatures.sheets.health import Harm, harm, harm_lines, harm_result
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.situations import Situation
from campaign.creatures.statuses.conditions import why_unable
from campaign.creatures.statuses.lifetime import lift
from campaign.creatures.statuses.models import Affliction
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.dice import Die, die_facts
from campaign.table.forms import ActionForm, DecimalField, DiceForm
from campaign.table.panels import panel
from campaign.table.play import Play
from campaign.table.refusals import already_done, stale
from campaign.table.wording import bold, distance_words, phrase
from rules import movement

MAX_FALL_METRES = 9999
ATHLETICS = _("Athletics")
ACROBATICS = _("Acrobatics")
MAX_JUMP_METRES = 99


class FallForm(DiceForm):
    creatures = access.who_field()
    metres = DecimalField(_("Height (m)"), 0, MAX_FALL_METRES)

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("creatures", access.creature_choices(shown))


class AirForm(ActionForm):
    creatures = access.who_field()
    breathes = forms.BooleanField(label=_("Breathes again"), required=False)


class JumpStep(TrialStep):
    rough: bool
    depth: float | None


class JumpForm(DiceForm):
    creatures = access.who_field()
    metres = DecimalField(_("Distance (m)"), 0, MAX_JUMP_METRES)
    depth = DecimalField(_("Fall if it fails (m)"), 0, MAX_FALL_METRES, required=False)
    upward = forms.BooleanField(label=_("High jump"), required=False)
    standing = forms.BooleanField(label=_("No run-up"), required=False)
    rough = forms.BooleanField(label=_("Lands on difficult terrain"), required=False)


@action(FallForm, by=GM)
def fall(play: Play, *, creatures: Iterable[Creature], metres: float) -> None:
    require("hazards")
    for creature in creatures:
        _drop(play, creature, metres)


def _drop(play: Play, creature: Creature, metres: float) -> None:
    count = movement.fall_dice(metres)
    with play.dice.thrown_for(creature.name):
        faces = play.dice.roll(count, 6, f"fall:{creature.pk}") if count else []
    shown, whole = harm(play, creature, sum(faces), None)
    told = partial(fell, metres=metres, dice=[die_facts(face) for face in faces])
    play.tell(told(**shown), access.onlookers(creature), for_gm=told(**whole))
    if count:
        _give_once(play, creature, rulebook().fall_status)


@action(AirForm, by=GM)
def cut_air(play: Play, *, creatures: Iterable[Creature], breathes: bool) -> None:
    require("hazards")
    status = rulebook().airless_status
    if status is None:
        raise stale(gettext("No status in the library stands for a lack of air."))
    for creature in creatures:
        if breathes:
            lift(play, Affliction.where(creature=creature, status=status))
        else:
            _give_once(play, creature, status)
    if not play.entries:
        raise already_done()


def _give_once(play: Play, creature: Creature, status: str | None) -> None:
    if status and all(it.status != status or it.secret for it in creature.current_afflictions):
        suffer(play, creature, status_threat(status))


def jump_of(creature: Creature, *, run_up: bool) -> movement.Jump:
    return movement.jump(rulebook().core.score(creature.strength), run_up=run_up)


@action(JumpForm, by=GM)
def jump(
    play: Play,
    *,
    creatures: Iterable[Creature],
    metres: float,
    depth: float | None,
    upward: bool,
    standing: bool,
    rough: bool,
) -> None:
    """Within reach it needs no roll, beyond it Athletics, and on rough ground Acrobatics."""
    require("hazards")
    wanted = Fraction(str(metres))
    for creature in creatures:
        play.refuse_or_warn(why_unable(creature, "movement"))
        able = jump_of(creature, run_up=not standing)
        reach = able.high if upward else able.long
        is_easy = wanted <= round(reach, 2)  # As the sheet gives it.
        told = partial(jump_tried, who=creature.name, metres=metres, upward=upward, easy=is_easy)
        whole = told(reach=float(reach))
        play.tell(whole if creature.in_party else told(), access.onlookers(creature), for_gm=whole)
        if is_easy:
            _land(play, creature, rough=rough)
        else:
            step = trial_step(creature, _athletics(creature, movement.strain(wanted, reach)))
            call_for(play, creature, "jump", JumpStep(**step, rough=rough, depth=depth))


def _athletics(creature: Creature, strain: int) -> Trial:
    usual, edge = rulebook().core.difficulty, rulebook().core.edge_for_difficulty(strain)
    terms = {"difficulty": usual and usual + strain, "edge": edge, "topic": "hazards"}
    return skill_trial(creature, ATHLETICS, "str", **terms)


def _land(play: Play, creature: Creature, *, rough: bool) -> None:
    if rough:
        step = trial_step(creature, skill_trial(creature, ACROBATICS, "agi", topic="hazards"))
        call_for(play, creature, "landing", step | {"purpose": f"landing:{creature.pk}"})


def _resolve_jump(play: Play, creature: Creature, step: JumpStep, situation: Situation) -> None:
    if roll_step(play, creature, step, situation):
        _land(play, creature, rough=step["rough"])
        return
    play.tell(FELL_SHORT(who=creature.name), access.onlookers(creature))
    if step["depth"]:
        _drop(play, creature, step["depth"])


def _resolve_landing(play: Play, creature: Creature, step: TrialStep, situation: Situation) -> None:
    if not roll_step(play, creature, step, situation):
        _give_once(play, creature, rulebook().fall_status)


@entry_kind("fall")
def fell(*, metres: float, dice: list[Die], **facts: Unpack[Harm]) -> Card:
    words = {"who": bold(facts["who"]), "height": bold(distance_words(metres))}
    title = phrase(gettext("%(who)s falls %(height)s"), **words)
    working = [gettext("1d6 for each whole 3 m, with no defence."), *harm_lines(facts)]
    result, tone = harm_result(facts) or gettext("Unharmed"), "bad" if facts["amount"] else "good"
    return Card(title, dice, result, tone, working, topics=["hazards"])


@entry_kind("jump")
def jump_tried(
    *, who: str, metres: float, upward: bool, easy: bool, reach: float | None = None
) -> Card:
    if upward:
        sentence = gettext("%(who)s tries a high jump of %(distance)s")
    else:
        sentence = gettext("%(who)s tries a long jump of %(distance)s")
    title = phrase(sentence, who=bold(who), distance=bold(distance_words(metres)))
    working = [] if reach is None else [gettext("With no roll, up to %s.") % distance_words(reach)]
    return Card(title, (), gettext("Success") if easy else "", "good", working, topics=["hazards"])


ROLL_KINDS["jump"] = RollKind(trial_question, _resolve_jump)
ROLL_KINDS["landing"] = RollKind(trial_question, _resolve_landing)
lasts_while("jump", "landing")(lambda prompt: rulebook().options.hazards)
FELL_SHORT = presents_sentence("fell_short", _("%(who)s falls short"), "hazards")
panel("jump", "world/hazards/jump.html", slot="accidents", order=30, by=GM)
