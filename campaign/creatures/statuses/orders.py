"""Whoever controls a creature gives it orders, which only its player and the GM read."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, presents
from campaign.table.forms import ActionForm, RowField
from campaign.table.models import Facts
from campaign.table.play import Play, gm_and
from campaign.table.wording import bold, phrase


class OrderForm(ActionForm):
    creature = RowField(access.thralls, label=_("Character"))
    text = forms.CharField(label=_("Secret order"), max_length=1000)


@action(OrderForm, by=SEATED)
def give_order(play: Play, *, creature: Creature, text: str) -> None:
    play.tell("order", gm_and(play.seat, creature.holder), {"who": creature.name, "text": text})


@presents("order")
def order_card(facts: Facts) -> Card:
    title = phrase(gettext("A voice commands %(who)s"), who=bold(facts["who"]))
    return Card(title, body=facts["text"])
