"""Whoever edits a sheet may choose its emblem."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.creatures.emblems.guessing import EMBLEMS, guessed_emblem
from campaign.creatures.sheets import access
from campaign.creatures.sheets.editing import tell_edit
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import face
from campaign.table.actions import SEATED, action
from campaign.table.forms import ActionForm, RowField
from campaign.table.models import Facts
from campaign.table.panels import fragment
from campaign.table.play import Play
from campaign.table.view import View
from campaign.table.wording import in_language


class EmblemForm(ActionForm):
    """With no emblem, it is guessed again."""

    creature = RowField(access.controlled, label=_("Character"))
    emblem = forms.ChoiceField(
        label=_("Emblem"), choices=[(key, key) for key in EMBLEMS], required=False
    )


@action(EmblemForm, by=SEATED)
def set_emblem(play: Play, *, creature: Creature, emblem: str) -> None:
    tell_edit(play, creature, creature, play.change(creature, emblem=emblem))


@fragment("emblems", "creatures/emblems/picker.html", by=SEATED)
def picker(view: View, request: HttpRequest) -> Facts:
    wanted = request.GET.get("creature")
    creature = next((it for it in access.controlled(view.seat) if str(it.pk) == wanted), None)
    if creature is None:
        return {}
    return {
        "creature": face(creature),
        "chosen": creature.emblem,
        "guessed": guessed_emblem(creature),
        "emblems": [
            {"key": key, "label": in_language(words).partition(",")[0]}
            for key, words in EMBLEMS.items()
        ],
    }
