"""An absent player's character is paused: no turn, no meal, no hunger and no harm by chance."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import already_done


class AbsenceForm(ActionForm):
    creature = RowField(access.party, label=_("Character"))
    absent = forms.BooleanField(label=_("Absent"), required=False)


@action(AbsenceForm, by=GM)
def set_absent(play: Play, *, creature: Creature, absent: bool) -> None:
    if not play.change(creature, absent=absent):
        raise already_done()
    play.tell("paused" if absent else "back", EVERYONE, {"who": creature.name})


presents_sentence("paused", _("%(who)s is absent, and time stands still for them"), "clock")
presents_sentence("back", _("%(who)s is back"))
