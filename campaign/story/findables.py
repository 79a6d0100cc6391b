"""What Ctrl K finds: scenes, the cast, the notebook, and the stage's tools."""

from collections.abc import Iterator

from django.utils.text import Truncator
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.money import coins
from campaign.creatures.sheets import access
from campaign.story.adventures.models import Adventure
from campaign.story.adventures.outline import outline
from campaign.story.notebook.models import Page
from campaign.story.notebook.notes import readable_notes
from campaign.story.notebook.reading import readable, source_of
from campaign.story.notebook.words import plain_words, shown_text
from campaign.story.playing.panels import folded_source
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.finding import Findable, findable_action, findables
from campaign.table.searching import folded
from campaign.table.view import View, per_audience

LONGEST_EXCERPT = 70


@findables(order=35, by=GM)
def _scenes(view: View) -> Iterator[Findable]:
    """With each heading inside a scene."""
    kind = gettext("Scene")
    for adventure in Adventure.where():
        for scene in outline(adventure).scenes:
            for part in scene.parts:
                is_inside = part is not scene.parts[0] and bool(part.title)
                name = part.title if is_inside else scene.title
                about = scene.title if is_inside else scene.chapter or adventure.title
                opens = {"open-part": str(part.pk)}
                yield Findable(name, kind, "book-open", opens, about, text=folded_source(part))


@findables(order=28, by=GM)
def _cast(view: View) -> Iterator[Findable]:
    kind = pgettext("findable", "Person")
    for each in access.outsiders(view.seat):
        if not each.is_enemy or each.met or each.known or each.true_name:
            opens, notes = {"popup": f"part/person?id={each.pk}"}, folded(each.gm_notes)
            yield Findable(each.both_names, kind, "drama", opens, _excerpt(each.known), text=notes)


@findables(order=28, by=PLAYERS)
def _people_met(view: View) -> Iterator[Findable]:
    kind = pgettext("findable", "Person")
    for each in view["people_met"]:
        opens = _in_the_notebook(each["id"], each["name"])
        known = each["known"]
        yield Findable(each["name"], kind, "drama", opens, _excerpt(known), text=folded(known))


@findables(order=40, by=SEATED)
def _pages(view: View) -> Iterator[Findable]:
    pages = {source_of(each): each for each in readable(view.seat) if each.text}
    return (_page(view, each) for each in pages.values())


@per_audience
def _page(view: View, page: Page) -> Findable:
    words = str(plain_words(shown_text(page.text)))
    name, opens = shown_text(page.title) or _excerpt(words), {"popup": f"part/page?id={page.pk}"}
    return Findable(name, gettext("Notebook"), "notebook-pen", opens, text=folded(words))


@findables(order=41, by=PLAYERS)
def _notes(view: View) -> Iterator[Findable]:
    for each in readable_notes(view.seat):
        opens = _in_the_notebook(str(each.pk), " ".join(each.typed.split()[:4]))
        text = folded(each.typed)
        yield Findable(
            _excerpt(each.typed), gettext("Note"), "pencil", opens, each.signed, text=text
        )


def _in_the_notebook(key: str, words: str) -> dict[str, str]:
    return {"goto": "notebook", "fill": "#notebook-query [name=search]", "with": words, "id": key}


def _excerpt(text: str) -> str:
    return Truncator(" ".join(text[: 2 * LONGEST_EXCERPT].split())).chars(LONGEST_EXCERPT)


findable_action(_("Backdrop"), "image", also=_("picture, place, stage"), popup="part/backdrops")
findable_action(_("Sound"), "music", also=_("music, ambience"), popup="part/sound-desk")
findable_action(_("Progress clock"), "chart-pie", popup="part/clocks")
findable_action(_("Add a person"), "drama", also=_("NPC"), goto="cast", reach="#add-person input")
findable_action(_("Players’ notebook"), "notebook-pen", popup="part/notebook-window")
findable_action(
    _("New shop"), "store", when=lambda _view: coins.currency(), goto="loot", reach="#new-shop"
)
findable_action(_("Import an adventure"), "upload", popup="part/adventure-import")
findable_action(_("Write an adventure"), "pencil", popup="part/scene-editor")
findable_action(
    _("Recap and journal files"), "scroll-text", goto="table", reach="#panel-records > *"
)
findable_action(_("Recap and journal files"), "scroll-text", by=PLAYERS, popup="part/records")
