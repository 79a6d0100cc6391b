"""The scenes in which something has been shown or pressed."""

from campaign.story.adventures.fields import found
from campaign.story.adventures.models import Part
from campaign.story.adventures.outline import Scene, scene_of
from campaign.story.notebook.models import Page
from campaign.story.playing.models import ButtonUse
from campaign.table.state.remembering import remembered


@remembered
def _played_parts() -> list[Part]:
    """The latest comes last."""
    rows: list[Page | ButtonUse] = [*Page.where(), *ButtonUse.where()]
    parts = (found(Part, row.part) for row in sorted(rows, key=lambda row: row.serial))
    return [part for part in parts if part and not part.adventure.archived]


def played_scenes() -> set[str]:
    return {scene_of(part).id for part in _played_parts()}


@remembered
def last_played() -> Scene | None:
    return next(map(scene_of, _played_parts()[-1:]), None)
