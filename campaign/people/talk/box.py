"""The one box for messages and dice: it sends what its preview showed, or nothing."""

from dataclasses import replace
from typing import Any, TypedDict

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.saved_rolls.actions import roll_saved
from campaign.creatures.sheets import access
from campaign.people.talk.messages import SayForm, say_as
from campaign.people.talk.reading import Reading, Typed, read
from campaign.people.talk.rolls import difficulty_field, roll
from campaign.table.actions import GM, PLAYERS, SEATED, action, run_within
from campaign.table.forms import AudienceField, DiceForm, RowField
from campaign.table.models import Facts
from campaign.table.panels import panel, stylesheet
from campaign.table.play import Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.view import View, section

READINGS = ("command", "guess", "message", "roll")


class ChatForm(SayForm, DiceForm):
    gm_fields = (*SayForm.gm_fields, "speaker")
    fixed = ("read_as", "previewed", "difficulty")

    speaker = RowField(access.visible, label=_("Speak as"), required=False)
    rolls = AudienceField()
    difficulty = difficulty_field()
    read_as = forms.ChoiceField(
        label=_("Send as"), choices=[(it, it) for it in READINGS], initial="command", required=False
    )
    # The signature of the reading that was on screen, if it had arrived.
    previewed = forms.CharField(max_length=300, required=False, widget=forms.HiddenInput)


@action(ChatForm, by=SEATED)
def chat(play: Play, *, previewed: str, **fields: Any) -> None:
    typed = Typed(**fields)
    reading = read(play.seat, typed)
    if not play.is_replay:
        _check(reading, previewed)
    if typed.read_as == "guess" and (kind := play.pinned("kind", reading.kind)) != reading.kind:
        reading = read(play.seat, replace(typed, read_as=kind))
    if reading.kind == "message":
        say_as(play, reading.creature, reading.text, reading.audience, reading.to)
        return
    # A player's roll finds their character by itself.
    creature = reading.creature if play.seat.is_gm else None
    shared: Facts = {"audience": reading.audience, "creature": creature}
    if reading.saved:
        run_within(play, roll_saved.__name__, roll=reading.saved, test=reading.test, **shared)
    else:
        shared |= {"to": reading.to, "difficulty": typed.difficulty}
        run_within(play, roll.__name__, expression=reading.text, **shared)


def _check(reading: Reading, previewed: str) -> None:
    if cause := reading.mistake or (not previewed and reading.doubt):
        raise RefusalError(cause, field="text")
    if previewed and previewed != reading.signature:
        raise stale(gettext("This no longer means what its preview showed. Check it, then send."))


class CoreDice(TypedDict):
    usual: str
    handful: str


@section("core_dice", page_only=True)
def core_dice_section(view: View) -> CoreDice:
    """For the box's keys. Where the core throws a single die, the handful is 2d10."""
    core = rulebook().core
    return {"usual": core.key, "handful": core.key if core.kept > 1 else "2d10"}


panel("box", "people/talk/box.html", slot="dice", order=10, by=GM)
panel("my-box", "people/talk/box.html", slot="box", order=10, by=PLAYERS)
panel("audiences", "people/talk/audiences.html", slot="banners", order=20, by=SEATED)
stylesheet("css/box.css", by=SEATED)
stylesheet("css/box_panel.css", by=GM)  # A player's page gets it with the box's script.
