"""A new map, blank or from a file, and another picture for one."""

import base64
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board.fields import MapForm
from campaign.board.maps import limits
from campaign.board.maps.drafts import Draft, blank_draft, draft_of
from campaign.board.maps.storing import REPLACED
from campaign.board.maps.uploads import UPLOAD_KEY, Upload, clear_away
from campaign.board.models import Door, Lamp, Map, MapPicture, Tabletop, Walls
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.forms import ActionForm, field_of, whole_number_field
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from campaign.table.state.rows import current
from campaign.table.wording import bold, phrase

UNNOTICED_STRETCH = 0.02

NEW_PICTURE = presents_sentence(REPLACED, _("The map %(name)s has a new picture"))


class SourceForm(ActionForm):
    """Its action gets `file`, a draft or None, from a finished `upload` or from base64."""

    upload = forms.RegexField(rf"\A{UPLOAD_KEY}\Z", label=_("Upload"), required=False)
    file = forms.Field(label=_("File"), required=False)

    draft: Draft | RefusalError | None = None

    def prepare(self) -> None:
        try:
            if self.data.get("file"):
                clear_away()
                data = _from_base64(self.data["file"])
                self.draft = draft_of(current.state.campaign.pk, data, "")
        except RefusalError as refusal:
            self.draft = refusal  # Raised later, so that a retry still gets its first answer.

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        if isinstance(self.draft, RefusalError):
            raise self.draft
        key = arguments.pop("upload")
        draft = Upload(current.state.campaign.pk, key).draft() if key else self.draft
        return arguments | {"file": draft}


def _from_base64(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError as error:
        raise RefusalError(gettext("Send the file as base64."), field="file") from error


class NewMapForm(SourceForm):
    name = field_of(Map, "name", required=False)
    columns = whole_number_field(_("Columns"), 1, limits.MAX_CELLS, initial=30)
    rows = whole_number_field(_("Rows"), 1, limits.MAX_CELLS, initial=20)


class MapPictureForm(MapForm, SourceForm):
    pass


@action(NewMapForm, by=GM)
def add_map(play: Play, *, name: str, columns: int, rows: int, file: Draft | None) -> None:
    """It opens on the GM's screen, and on nobody else's."""
    draft = file or blank_draft(columns, rows)
    added = create_map(play, draft, name)
    play.change(Tabletop.current(), opened_id=added.pk)
    play.warnings += draft.remarks
    counts = {"walls": len(draft.walls), "doors": len(draft.doors), "lights": len(draft.lamps)}
    play.tell(map_added(map=str(added.pk), name=added.name, **counts), GM_ALONE, quiet=True)


def create_map(play: Play, draft: Draft, name: str = "") -> Map:
    """The caller tells the journal."""
    names = [each.name for each in Map.where()]
    if len(names) >= limits.MAX_MAPS:
        raise RefusalError(gettext("A campaign holds at most %d maps.") % limits.MAX_MAPS)
    added = play.create(Map, **draft.map | {"name": name or draft.map["name"] or _unused(names)})
    for start in range(0, len(draft.walls), limits.WALLS_PER_ROW):
        play.create(Walls, map=added, segments=draft.walls[start : start + limits.WALLS_PER_ROW])
    for model, listed in ((Door, draft.doors), (Lamp, draft.lamps)):
        for values in listed:
            play.create(model, map=added, **values)
    return added


@action(MapPictureForm, by=GM)
def set_map_picture(play: Play, *, map: Map, file: Draft | None) -> None:  # noqa: A002
    """The map keeps its size, so that all that is on it stays in place."""
    picture = MapPicture.find(file.map.get("picture_id")) if file else None
    if picture is None:
        raise RefusalError(gettext("Choose a picture, or a map’s file that holds one."))
    play.change(map, picture_id=picture.pk)
    if abs(picture.width / picture.height * map.height / map.width - 1) > UNNOTICED_STRETCH:
        play.warnings.append(
            gettext("This picture is stretched to the map’s shape. To keep its own, add a new map.")
        )
    play.tell(NEW_PICTURE(name=map.name), GM_ALONE, quiet=True)


def _unused(names: list[str]) -> str:
    numbered = (gettext("Map %d") % number for number in range(1, len(names) + 2))
    return next(name for name in numbered if name not in names)


@entry_kind("map_added")
def map_added(*, map: str, name: str, **counts: int) -> Card:  # noqa: A002
    found = gettext("Walls: %(walls)d · Doors: %(doors)d · Lights: %(lights)d") % counts
    title = phrase(gettext("New map: %(name)s"), name=bold(name))
    return Card(title, working=[found] if any(counts.values()) else [], api={"map": map})
