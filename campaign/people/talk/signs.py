"""Playing in silence: signs that say a word to the table, sketches, and each phone's noise."""

import re
from dataclasses import dataclass
from typing import Any, Unpack

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.people.talk.messages import Address, AddressedForm, addressed, heading
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, Drawing, entry_kind
from campaign.table.forms import ActionForm
from campaign.table.journal import TALK
from campaign.table.models import Facts, Seat
from campaign.table.panels import fragment
from campaign.table.play import EVERYONE, Play
from campaign.table.signals import signal
from campaign.table.view import View
from campaign.table.wording import person, phrase, plain

ICON_SIZE = 24
MAX_LEVEL = 100
GRID = 240  # A sketch's side.
MAX_POINTS = 1500
MAX_LENGTH = MAX_POINTS * len(f"{GRID},{GRID} ")
POINT = re.compile(r"([0-9]{1,3}),([0-9]{1,3})")


@dataclass(frozen=True)
class Sign:
    word: object
    path: str  # Drawn, because an emoji would glare in the dark and differ from phone to phone.
    tone: str = ""

    @property
    def icon(self) -> Drawing:
        return Drawing(self.path, ICON_SIZE)


SIGNS = {
    "yes": Sign(pgettext_lazy("sign", "Yes"), "M4 13l5 5L20 6", "good"),
    "no": Sign(pgettext_lazy("sign", "No"), "M5 5l14 14M19 5L5 19", "bad"),
    "freeze": Sign(
        pgettext_lazy("sign", "Don’t move"),
        "M8 15V5M12 11V3M16 11V4M20 7v8a7 7 0 0 1-13 3.5L3.5 13",
    ),
    "hush": Sign(pgettext_lazy("sign", "Hush"), "M2 9v6h4l6 5V4L6 9zM16 9l6 6M22 9l-6 6"),
    "there": Sign(pgettext_lazy("sign", "Over there"), "M3 12h18M14 5l7 7-7 7"),
    "follow": Sign(
        pgettext_lazy("sign", "Follow me"), "M4 21h10a4 4 0 0 0 0-8h-3a4 4 0 0 1-4-4V3M3 7l4-4 4 4"
    ),
    "danger": Sign(pgettext_lazy("sign", "Danger"), "M12 3L2 21h20zM12 10v4M12 18h0", "bad"),
    "run": Sign(pgettext_lazy("sign", "Run"), "M3 5l6 7-6 7M9 5l6 7-6 7M15 5l6 7-6 7", "bad"),
}


class SignForm(ActionForm):
    sign = forms.ChoiceField(
        label=_("Sign"), choices=[(name, sign.word) for name, sign in SIGNS.items()]
    )


@action(SignForm, by=SEATED)
def send_sign(play: Play, *, sign: str) -> None:
    play.tell(sign_sent(who=access.speaker(play.seat), sign=sign), EVERYONE)


TALK.update(("say", "sign", "sketch"))


@entry_kind("sign")
def sign_sent(*, who: str | None, sign: str) -> Card:
    title, it = phrase(gettext("%(who)s signs"), who=person(who)), SIGNS[sign]
    return Card(title, result=str(it.word), tone=it.tone, drawing=it.icon, api={"sign": sign})


@fragment("signs", "people/talk/signs.html", by=SEATED)
def signs(view: View, request: HttpRequest) -> Facts:
    return {"signs": SIGNS}


@signal("level")
def is_level(value: object) -> bool:
    """How loud it is around a phone. Only this number leaves it, and it triggers nothing."""
    return type(value) is int and 0 <= value <= MAX_LEVEL  # True is an instance of int.


class StrokesField(forms.Field):
    """They travel as whole numbers, "10,10 90,40;50,50", and only the server writes SVG."""

    widget = forms.HiddenInput

    def validate(self, value: Any) -> None:
        super().validate(value)
        if len(value) > MAX_LENGTH or value.count(",") > MAX_POINTS:
            cause = gettext("A sketch has at most %d points. Take back a few strokes.")
            raise ValidationError(cause % MAX_POINTS)
        if not all(_is_on_grid(point) for point in re.split("[ ;]", value)):
            cause = gettext("Give points from 0 to %d, as in “10,10 90,40;50,50”.")
            raise ValidationError(cause % GRID)


def _is_on_grid(point: str) -> bool:
    found = POINT.fullmatch(point)
    return found is not None and all(int(each) <= GRID for each in found.groups())


class SketchForm(AddressedForm):
    field_order = ["strokes"]

    strokes = StrokesField(label=_("Sketch"))


@action(SketchForm, by=SEATED)
def send_sketch(play: Play, *, strokes: str, audience: str, to: Seat | None = None) -> None:
    address, readers = addressed(play.seat, audience, to)
    play.tell(sketch(strokes=strokes, **address), readers)


@entry_kind("sketch")
def sketch(*, strokes: str, **facts: Unpack[Address]) -> Card:
    title = heading(
        facts,
        to_all=gettext("%(who)s draws"),
        to_gm=gettext("%(who)s draws for the GM"),
        to_player=gettext("%(who)s draws for %(to)s"),
    )
    # A line of no length, "h0", is what makes a stroke of one point show as a dot.
    path = "".join(f"M{stroke}h0" for stroke in strokes.split(";"))
    label = plain(phrase(gettext("Sketch: %(who)s"), who=person(facts["who"])))
    return Card(title, drawing=Drawing(path, GRID, label), api={"strokes": strokes})


@fragment("pad", "people/talk/pad.html", by=SEATED)
def pad(view: View, request: HttpRequest) -> Facts:
    return {"grid": GRID, "max_points": MAX_POINTS}
