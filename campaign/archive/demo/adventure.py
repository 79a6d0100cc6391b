"""The demo's adventure, which is imported as a GM's own files would be."""

from importlib.resources import files
from uuid import UUID

from django.utils.translation import gettext as _

from campaign.library.importers.adventures.bundle import read_bundle
from campaign.library.importers.adventures.files import File
from campaign.library.importers.adventures.importing import (
    Choices,
    Incoming,
    add_adventure,
    prepare_import,
)
from campaign.story.adventures.outline import outline
from campaign.story.cast.people import person_named
from campaign.story.playing.passages import passages_of
from campaign.table.actions import run_within
from campaign.table.play import Play
from rules.adventure import Step

SCENE_LEVEL = 3


def read_file(name: str) -> bytes:
    return (files(__package__) / "files" / name).read_bytes()


def prepared(campaign_id: UUID, language: str) -> Incoming:
    title = _("The Drowned Shores")
    names = {f"{language}.md": f"{title}.md", "pack.json": f"{title}.pack.json"}
    names["ford.uvtt"] = _("The ford") + ".uvtt"
    bundle = read_bundle([File.of(path, read_file(name)) for name, path in names.items()])
    people = [_("The voice on the radio"), _("The cook")]
    return prepare_import(campaign_id, bundle, Choices(level=SCENE_LEVEL, people=people))


def set_up(play: Play, incoming: Incoming) -> None:
    """Add it, tie Hollow to his passage, and press the steps that end the introduction."""
    introduction = outline(add_adventure(play, incoming)).scenes[0]
    run_within(play, "edit_person", creature=person_named("Hollow"), passage="Hollow")
    for button in passages_of(introduction)[-1].buttons:
        if isinstance(button.phrase, Step):
            run_within(play, "play_step", button=str(button.spot), step=button.phrase.text)
