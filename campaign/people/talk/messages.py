"""Chat, and private messages both ways."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.people.talk.addressing import AddressedForm, deliver, heading
from campaign.table.actions import GM, PLAYERS, SEATED, action
from campaign.table.cards import AS_TYPED, Card, presents
from campaign.table.models import Facts, Seat
from campaign.table.panels import panel
from campaign.table.play import Play

MAX_MESSAGE_LENGTH = 4000


class SayForm(AddressedForm):
    field_order = ["text"]

    text = forms.CharField(label=_("Message"), max_length=MAX_MESSAGE_LENGTH)


@action(SayForm, by=SEATED)
def say(play: Play, *, text: str, audience: str, to: Seat | None = None) -> None:
    deliver(play, "say", {"text": text}, audience=audience, to=to)


@presents("say")
def say_card(facts: Facts) -> Card:
    title = heading(
        facts,
        to_all=gettext("%(who)s writes"),
        to_gm=gettext("%(who)s writes to the GM"),
        to_player=gettext("%(who)s writes to %(to)s"),
    )
    return Card(title, body=facts["text"])


# The GM may paste from their notes, hidden parts and all. A player hides nothing that way.
AS_TYPED["say"] = lambda facts: facts["who"] is not None

panel("say", "people/talk/say.html", slot="dice", order=20, by=GM, needs=["players"])
panel("my-say", "people/talk/say.html", slot="journal", order=10, by=PLAYERS, needs=[])
