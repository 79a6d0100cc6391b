"""Falls, and going without air."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Unpack

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.damage.consequences import status_threat, suffer
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Affliction, Creature
from campaign.creatures.sheets.situations import creature_choices, who_field
from campaign.creatures.sheets.wounds import Harm, harm, harm_lines, harm_result
from campaign.creatures.statuses.lifetime import lift_all
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind
from campaign.table.dice import Die, die_facts
from campaign.table.forms import ActionForm, DecimalField, DiceForm
from campaign.table.play import Play
from campaign.table.refusals import already_done, stale
from campaign.table.wording import bold, distance_words, phrase
from rules.movement import fall_dice

MAX_FALL_METRES = 9999


class FallForm(DiceForm):
    correctable = ("metres",)

    creatures = who_field()
    metres = DecimalField(_("Height (m)"), 0, MAX_FALL_METRES)

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("creatures", creature_choices(shown))


class AirForm(ActionForm):
    creatures = who_field()
    breathes = forms.BooleanField(label=_("Breathes again"), required=False)


@action(FallForm, by=GM)
def fall(play: Play, *, creatures: Iterable[Creature], metres: float) -> None:
    require("hazards")
    for creature in creatures:
        drop(play, creature, metres)
    play.offer_correction({"creatures": [str(each.pk) for each in creatures], "metres": metres})


def drop(play: Play, creature: Creature, metres: float) -> None:
    count = fall_dice(metres)
    with play.dice.thrown_for(creature.name):
        faces = play.dice.roll(count, 6, f"fall:{creature.pk}") if count else []
    shown, whole = harm(play, creature, sum(faces), None)
    told = partial(fell, metres=metres, dice=[die_facts(face) for face in faces])
    play.tell(told(**shown), access.onlookers(creature), for_gm=told(**whole))
    if count:
        knock_down(play, creature)


def knock_down(play: Play, creature: Creature) -> None:
    _give_once(play, creature, rulebook().fall_status)


@action(AirForm, by=GM)
def cut_air(play: Play, *, creatures: Iterable[Creature], breathes: bool) -> None:
    require("hazards")
    status = rulebook().airless_status
    if status is None:
        raise stale(gettext("No status in the library stands for a lack of air."))
    for creature in creatures:
        if breathes:
            lift_all(play, Affliction.where(creature=creature, status=status))
        else:
            _give_once(play, creature, status)
    if not play.entries:
        raise already_done()


def _give_once(play: Play, creature: Creature, status: str | None) -> None:
    if status and all(it.status != status or it.secret for it in creature.current_afflictions):
        suffer(play, creature, status_threat(rulebook(), status))


@entry_kind("fall")
def fell(*, metres: float, dice: list[Die], **facts: Unpack[Harm]) -> Card:
    words = {"who": bold(facts["who"]), "height": bold(distance_words(metres))}
    title = phrase(gettext("%(who)s falls %(height)s"), **words)
    working = [gettext("1d6 for each whole 3 m, with no defence."), *harm_lines(facts)]
    result, tone = harm_result(facts) or gettext("Unharmed"), "bad" if facts["amount"] else "good"
    return Card(title, dice, result, tone, working, topics=["hazards"])
