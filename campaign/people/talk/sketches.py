"""Sketches. They travel as whole numbers, "10,10 90,40;50,50", and only the server writes SVG."""

import re
from typing import Any, Unpack

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.people.talk.messages import Address, AddressedForm, addressed, heading
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, Drawing, entry_kind
from campaign.table.models import Facts, Seat
from campaign.table.panels import fragment
from campaign.table.play import Play
from campaign.table.view import View
from campaign.table.wording import person, phrase, plain

GRID = 240
MAX_POINTS = 1500
MAX_LENGTH = MAX_POINTS * len(f"{GRID},{GRID} ")
POINT = re.compile(r"([0-9]{1,3}),([0-9]{1,3})")


class StrokesField(forms.Field):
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
