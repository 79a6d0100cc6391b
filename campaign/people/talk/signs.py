"""Playing in silence: a sign says a word to the whole table, and phones report their noise."""

from dataclasses import dataclass

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, Drawing, entry_kind
from campaign.table.forms import ActionForm
from campaign.table.models import Facts
from campaign.table.panels import fragment
from campaign.table.play import EVERYONE, Play
from campaign.table.signals import signal
from campaign.table.view import View
from campaign.table.wording import person, phrase

ICON_SIZE = 24
MAX_LEVEL = 100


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
