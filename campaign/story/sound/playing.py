"""What plays. Every seat gets its key and its start; its name is the GM's."""

import time
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import TypedDict

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.story.sound.files import MAX_SOUND_BYTES, MEDIA_TYPES, name_of, sounds, too_large
from campaign.story.sound.models import Soundscape
from campaign.story.steps.arguments import Choice, Named
from campaign.story.steps.registry import Calls, call, step
from campaign.table.actions import GM, SCREEN, SEATED, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import ActionForm
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded
from campaign.table.view import View, section
from campaign.table.wording import in_each_language, in_language, phrase
from campaign.world.camp.models import Camp
from campaign.world.camp.night import event_of
from rules.packs import Text

CHANNELS = {"music": _("Music"), "ambience": _("Ambience")}
# The browser makes these itself. Each has its name and its icon.
SYNTHESISED = {
    "rain": (pgettext_lazy("ambience", "Rain"), "cloud-rain"),
    "wind": (pgettext_lazy("ambience", "Wind"), "wind"),
    "fire": (pgettext_lazy("ambience", "Fire"), "flame"),
    "cave": (pgettext_lazy("ambience", "Cave"), "mountain"),
    "sea": (pgettext_lazy("ambience", "Sea"), "waves"),
}


class Track(TypedDict):
    channel: str
    key: str
    is_file: bool
    since: int
    name: str  # For the GM alone.


class SoundView(TypedDict):
    tracks: list[Track]
    is_silenced: bool


def title_of(key: str) -> Text:
    """Empty if there is no such sound, or no longer."""
    if key in SYNTHESISED:
        return in_each_language(SYNTHESISED[key][0])
    return name_of(sounds()[key]) if key in sounds() else ""


def now_playing() -> Iterator[tuple[str, str, int]]:
    playing = Soundscape.current()
    for channel in CHANNELS:
        if (key := getattr(playing, channel)) and title_of(key):
            yield channel, key, getattr(playing, f"{channel}_since")


@section("sound", page_only=True)
def sound_section(view: View) -> SoundView:
    tracks = [
        Track(
            channel=channel,
            key=key,
            is_file=key not in SYNTHESISED,
            since=since,
            name=in_language(title_of(key)) if view.seat.is_gm else "",
        )
        for channel, key, since in now_playing()
    ]
    return {"tracks": tracks, "is_silenced": bool(tracks) and _is_silence_called()}


def _is_silence_called() -> bool:
    camp = Camp.current()
    is_called = camp.silence and camp.in_event and not camp.hunter_is_down
    return is_called and bool(event_of(camp).hunt)


class PlayForm(ActionForm):
    """With no sound, the channel stops."""

    channel = forms.ChoiceField(label=_("Sound"), choices=CHANNELS)
    sound = forms.CharField(label=_("File"), max_length=16, required=False)


@action(PlayForm, by=GM)
def play_sound(play: Play, *, channel: str, sound: str) -> None:
    """One that is already playing goes on."""
    if sound and not title_of(sound):
        raise RefusalError(gettext("This sound is not in the campaign."), field="sound")
    since = play.pinned("since", round(time.time() * 1000))
    if getattr(playing := Soundscape.current(), channel) != sound:
        play.change(playing, **{channel: sound, f"{channel}_since": since})
    play.tell(sound_played(channel=channel, name=title_of(sound)), GM_ALONE)


@entry_kind("sound")
def sound_played(*, channel: str, name: Text) -> Card:
    if not name:
        is_music = channel == "music"
        return Card(gettext("The music stops") if is_music else gettext("The ambience stops"))
    sentence = gettext("%(field)s: %(problem)s")
    return Card(phrase(sentence, field=str(CHANNELS[channel]), problem=in_language(name)))


def _files() -> list[tuple[str, str]]:
    named = ((key, name_of(each)) for key, each in sounds().items())
    return sorted(named, key=lambda each: folded(each[1]))


class Sound(Named):
    """A file's name, an ambience or "off", as the fields of `play_sound`."""

    others = Choice(
        "",
        among={key: it[0] for key, it in SYNTHESISED.items()} | {"": pgettext_lazy("step", "off")},
    )

    def read(self, words: str) -> object:
        key = super().read(words) or super().read(PurePosixPath(words).stem)
        key = key or self.others.read(words)
        return None if key is None else {"sound": key}

    def options(self) -> list[str]:
        return [*super().options(), *self.others.options()]


@step(
    pgettext_lazy("step", "music"),
    _("Play music"),
    icon="music",
    group="story",
    chosen=Sound(_("Sound"), among=_files),
)
def music(chosen: dict[str, str]) -> Calls:
    yield call("play_sound", channel="music", **chosen)


@step(
    pgettext_lazy("step", "ambience"),
    _("Play an ambience"),
    icon="wind",
    group="story",
    chosen=Sound(_("Sound"), among=_files),
)
def ambience(chosen: dict[str, str]) -> Calls:
    yield call("play_sound", channel="ambience", **chosen)


@fragment("sounds", "story/sound/choices.html", by=GM)
def sound_choices(view: View, request: HttpRequest) -> Facts:
    return {
        "synthesised": [(key, str(name), icon) for key, (name, icon) in SYNTHESISED.items()],
        "files": [{"id": str(sounds()[key].pk), "key": key, "name": it} for key, it in _files()],
        "now": {channel: key for channel, key, _since in now_playing()},
        "upload": {"most": MAX_SOUND_BYTES, "refusal": too_large(), "kinds": ",".join(MEDIA_TYPES)},
    }


@fragment("sound-desk", "story/sound/desk.html", by=GM)
def sound_desk(view: View, request: HttpRequest) -> Facts:
    return {}


panel("sound", "story/sound/speaker.html", slot="corner", order=5, by=SEATED | SCREEN)
