"""The stage of the GM's Scene tab, of a player's Play tab and of the shared screen."""

from typing import NamedTuple, TypedDict

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.story.cast.models import OnStage
from campaign.story.cast.speaking import empty_stage
from campaign.story.notebook.models import Kind, Page
from campaign.story.notebook.reading import reaches, readers_of
from campaign.story.notebook.showing import add_page
from campaign.story.notebook.words import Wording, shown_text, wording_of
from campaign.table.actions import GM, PLAYERS, SEATED, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm
from campaign.table.models import Role
from campaign.table.panels import gm_tab, panel, stylesheet
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import stale
from campaign.table.view import View, per_audience, section


class PagesOnStage(NamedTuple):
    title: Page | None
    passage: Page | None


class Passage(Wording):
    private: bool
    readers: list[str]
    shared_by: str


class Stage(TypedDict):
    title: str
    passage: Passage | None


@per_audience
def pages_on_stage(view: View) -> PagesOnStage:
    """The last title, and the last passage unless the title of another scene has come since."""
    title = passage = None
    for page in reversed(Page.where()):
        if page.kind == Kind.TITLE:
            title = title or page
            if page.scene is None or page.scene != title.scene:
                break
        elif passage is None and reaches(page, view.seat):
            if title and page.scene != title.scene:
                break
            passage = page
        if title and passage:
            break
    return PagesOnStage(title if title and title.title else None, passage)


@section("stage", page_only=True)
def stage_section(view: View) -> Stage:
    title, page = pages_on_stage(view)
    return {
        "title": shown_text(title.title) if title else "",
        "passage": _passage(view, page) if page else None,
    }


@per_audience
def _passage(view: View, page: Page) -> Passage:
    return {
        **wording_of(page, whole=view.seat.role != Role.PLAYER),
        "private": not page.everyone,
        "readers": [each.name for each in readers_of(page) if view.seat.is_gm or not each.hidden],
        "shared_by": page.shared_by,
    }


@action(ActionForm, by=GM)
def clear_stage(play: Play) -> None:
    """Players keep everything in their notebook."""
    if not (play.is_replay or any(pages_on_stage(View(play.seat))) or OnStage.current().who):
        raise stale(gettext("The stage is already empty."))
    add_page(play, kind=Kind.TITLE.value, everyone=True)
    empty_stage(play)
    play.tell(STAGE_CLEARED(), GM_ALONE)


STAGE_CLEARED = presents_sentence("stage_cleared", _("The stage is cleared"))

stylesheet("css/stage.css", by=SEATED)
stylesheet("css/backdrops.css", by=GM)
gm_tab("scene", _("Scene"), order=5, icon="image")
panel("stage", "story/stage/gm.html", slot="scene", order=10, by=GM)
# After the night, which brings its own picture.
panel("stage", "story/stage/phone.html", slot="play", order=8, by=PLAYERS)
