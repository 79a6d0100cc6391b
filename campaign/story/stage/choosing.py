"""The GM sets the backdrop: by hand, by a step, or by showing a title that names a place."""

from pathlib import PurePosixPath

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.story.adventures.models import Attachment
from campaign.story.adventures.pictures import (
    Decoded,
    StoryPictureForm,
    picture_by_key,
    store_pictures,
)
from campaign.story.notebook.models import Page
from campaign.story.notebook.words import shown_text
from campaign.story.stage.backdrop import drawing_of, has_weather, picture_of, scenery
from campaign.story.stage.models import Backdrop, PlacePicture
from campaign.story.stage.places import PLACES, place_named_in
from campaign.story.steps.arguments import Choice, Named
from campaign.story.steps.registry import Calls, call, step
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import ActionForm
from campaign.table.models import Facts
from campaign.table.panels import fragment
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError, already_done
from campaign.table.view import View
from campaign.table.wording import phrase
from campaign.world.journey.models import WEATHER_LABELS, Journey

MOST_PICTURES_LISTED = 60


class BackdropForm(ActionForm):
    """With neither, it follows the journey and the camp."""

    place = forms.ChoiceField(label=_("Backdrop"), choices=PLACES, required=False)
    picture = forms.CharField(label=_("Picture"), max_length=16, required=False)


class PlaceForm(ActionForm):
    place = forms.ChoiceField(label=_("Backdrop"), choices=PLACES)


class PlacePictureForm(StoryPictureForm):
    adventure = target = None  # type: ignore[assignment]
    place = forms.ChoiceField(label=_("Backdrop"), choices=PLACES)


@action(BackdropForm, by=GM)
def set_backdrop(play: Play, *, place: str, picture: str) -> None:
    if picture and not picture_by_key(picture):
        raise RefusalError(gettext("This picture is not in the campaign."), field="picture")
    _set(play, place, picture, pages=len(Page.where()) if place or picture else -1)
    play.tell(backdrop_set(place=place, pictured=bool(picture)), GM_ALONE)


def follow_title(play: Play, title: str) -> None:
    """For a title that is about to be shown."""
    place = place_named_in(shown_text(title))
    is_just_chosen = scenery().is_chosen and Backdrop.current().pages == len(Page.where())
    if place and not is_just_chosen:
        _set(play, place, "", pages=-1)


def _set(play: Play, place: str, picture: str, *, pages: int) -> None:
    metres = Journey.current().believed
    play.change(Backdrop.current(), place=place, picture=picture, metres=metres, pages=pages)


@action(PlacePictureForm, by=GM)
def picture_a_place(play: Play, *, place: str, picture: Decoded) -> None:
    store_pictures(play, [picture])
    for former in PlacePicture.where(place=place):
        play.change(former, archived=True)
    play.create(PlacePicture, place=place, key=picture.key)
    play.tell(place_pictured(place=place, pictured=True), GM_ALONE)


@action(PlaceForm, by=GM)
def draw_a_place(play: Play, *, place: str) -> None:
    if not (pictures := PlacePicture.where(place=place)):
        raise already_done()
    play.change(pictures[0], archived=True)
    play.tell(place_pictured(place=place, pictured=False), GM_ALONE)


@entry_kind("backdrop")
def backdrop_set(*, place: str, pictured: bool) -> Card:
    if not (place or pictured):
        return Card(gettext("The backdrop follows the journey"))
    name = gettext("Picture") if pictured else str(PLACES.get(place, place))
    return Card(phrase(gettext("Backdrop: %(place)s"), place=name))


@entry_kind("place_pictured")
def place_pictured(*, place: str, pictured: bool) -> Card:
    yours, drawn = gettext("Your picture for: %(place)s"), gettext("The drawing for: %(place)s")
    return Card(phrase(yours if pictured else drawn, place=str(PLACES.get(place, place))))


def _pictures() -> list[tuple[str, str]]:
    """Those of the adventures, each with its file's name."""
    files = Attachment.where(kind=Attachment.Kind.PICTURE)
    return [(it.key, PurePosixPath(it.path).stem) for it in files if picture_by_key(it.key)]


class PlaceOrPicture(Named):
    """As the fields of `set_backdrop`."""

    places = Choice("", among={"": pgettext_lazy("step", "journey"), **PLACES})

    def read(self, words: str) -> object:
        if (place := self.places.read(words)) is not None:
            return {"place": place}
        picture = super().read(words) or super().read(PurePosixPath(words).stem)
        return {"picture": picture} if picture else None

    def options(self) -> list[str]:
        follow, *places = self.places.options()
        return [*places, follow, *super().options()]


@step(
    pgettext_lazy("step", "backdrop"),
    _("Set the backdrop"),
    icon="image",
    group="story",
    tab="scene",
    chosen=PlaceOrPicture(_("Backdrop"), among=_pictures),
)
def backdrop(chosen: dict[str, str]) -> Calls:
    yield call("set_backdrop", **chosen)


@fragment("backdrops", "story/stage/backdrops.html", by=GM)
def backdrop_choices(view: View, request: HttpRequest) -> Facts:
    now, weather = scenery(), Journey.current().weather
    return {
        "places": [
            {"key": key, "name": str(name), "drawing": drawing_of(key), "picture": picture_of(key)}
            for key, name in PLACES.items()
        ],
        "pictures": _pictures()[:MOST_PICTURES_LISTED],
        "now": now._asdict() | {"name": str(PLACES[now.place]), "own": picture_of(now.place)},
        "weathers": [
            {"key": key, "name": str(name), "is_on": key == weather}
            for key, name in (WEATHER_LABELS.items() if has_weather() else ())
        ],
    }
