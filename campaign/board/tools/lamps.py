"""Fixed light sources. Their radii are in metres."""

from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board import access
from campaign.board.fields import MapForm, coordinate_field, placed, tell_edit
from campaign.board.limits import MAX_LAMPS, MAX_LIGHT_METRES
from campaign.board.models import Lamp, Map
from campaign.content.rulebook import require
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.forms import ActionForm, DecimalField, EditForm, RowField, field_of
from campaign.table.models import Seat
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from campaign.table.wording import bold, phrase

LAMP_EDITED = presents_sentence("lamp_edited", _("Lamp changed on %(map)s"))
LAMP_REMOVED = presents_sentence("lamp_removed", _("Lamp removed from %(map)s"))


def lamps(seat: Seat) -> list[Lamp]:
    return [lamp for each in access.maps(seat) if seat.is_gm for lamp in Lamp.where(map=each)]


class LightForm(ActionForm):
    x = coordinate_field()
    y = coordinate_field()
    bright = DecimalField(_("Bright light (m)"), 0, MAX_LIGHT_METRES, initial=6, required=False)
    dim = DecimalField(_("Dim light (m)"), 0, MAX_LIGHT_METRES, initial=12, required=False)
    lit = field_of(Lamp, "lit")


class NewLampForm(MapForm, LightForm):
    pass


class LampForm(ActionForm):
    lamp = RowField(lamps, label=_("Light source"))


class EditLampForm(LampForm, LightForm, EditForm):
    pass


@action(NewLampForm, by=GM)
def place_lamp(play: Play, *, map: Map, **values: Any) -> None:  # noqa: A002
    require("hazards")
    if len(Lamp.where(map=map)) >= MAX_LAMPS:
        raise RefusalError(gettext("A map has at most %d lamps.") % MAX_LAMPS)
    [(x, y)] = placed(map, [(values["x"], values["y"])])
    dim = max(values["bright"], values["dim"])
    lamp = play.create(Lamp, map=map, **values | {"x": x, "y": y, "dim": dim})
    play.tell(lamp_placed(map=map.name, lamp=str(lamp.pk)), GM_ALONE, quiet=True)


@action(EditLampForm, by=GM)
def edit_lamp(play: Play, *, lamp: Lamp, **values: Any) -> None:
    require("hazards")
    if values.keys() & {"x", "y"}:
        point = values.get("x", lamp.x), values.get("y", lamp.y)
        [(values["x"], values["y"])] = placed(lamp.map, [point])
    # Dim light reaches at least as far as bright: the radius that was given pushes the other.
    if "bright" in values:
        values["dim"] = max(values["bright"], values.get("dim", lamp.dim))
    elif "dim" in values:
        values["bright"] = min(values["dim"], lamp.bright)
    play.change(lamp, **values)
    tell_edit(play, LAMP_EDITED, lamp.map)


@action(LampForm, by=GM)
def remove_lamp(play: Play, *, lamp: Lamp) -> None:
    play.change(lamp, archived=True)
    tell_edit(play, LAMP_REMOVED, lamp.map)


@entry_kind("lamp_placed")
def lamp_placed(*, map: str, lamp: str) -> Card:  # noqa: A002
    return Card(phrase(gettext("Lamp placed on %(map)s"), map=bold(map)), api={"lamp": lamp})
