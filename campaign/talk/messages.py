"""Chat, and private messages both ways."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.characters import access
from campaign.seats.managing import players
from campaign.table.actions import GM, PLAYERS, SEATED, action
from campaign.table.cards import Card, bold, person, phrase, presents
from campaign.table.forms import ActionForm, AudienceField, RowField, audience_of
from campaign.table.models import Facts, Seat
from campaign.table.panels import panel
from campaign.table.play import Play, gm_and

MAX_MESSAGE_LENGTH = 4000


class SayForm(ActionForm):
    gm_fields = ("to",)

    text = forms.CharField(label=_("Message"), max_length=MAX_MESSAGE_LENGTH)
    audience = AudienceField()
    to = RowField(players, label=_("Player"), required=False)


@action(SayForm, by=SEATED)
def say(play: Play, *, text: str, audience: str, to: Seat | None = None) -> None:
    facts = {"who": access.speaker(play.seat), "text": text}
    if to:
        play.tell("say", gm_and(to), {**facts, "to": access.speaker(to)})
    else:
        recipient = {"to": None} if audience != "all" and not play.seat.is_gm else {}
        play.tell("say", audience_of(audience, play.seat), {**facts, **recipient})


@presents("say")
def say_card(facts: Facts) -> Card:
    who = person(facts["who"])
    if "to" not in facts:
        title = phrase(gettext("%(who)s writes"), who=who)
    elif facts["to"] is None:
        title = phrase(gettext("%(who)s writes to the GM"), who=who)
    else:
        title = phrase(gettext("%(who)s writes to %(to)s"), who=who, to=bold(facts["to"]))
    return Card(title, body=facts["text"])


panel("say", "talk/say.html", slot="dice", order=20, by=GM, needs=["players"])
panel("my-say", "talk/say.html", slot="journal", order=10, by=PLAYERS, needs=[])
