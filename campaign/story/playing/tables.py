"""Drawing from a random table that stands in the text, or that a link there names."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.random_tables.actions import TimesForm
from campaign.content.random_tables.cards import draw_shown, table_draw
from campaign.content.random_tables.drawing import Drawn, draw, empty_line
from campaign.story.adventures.blocks import find_block
from campaign.story.playing.progress import ButtonForm, Spot, press
from campaign.story.written_tables import tables_in
from campaign.table.actions import GM, action
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from rules.adventure import Table
from rules.packs import RandomTable
from rules.table_text import text_of, versions

OWN_KEY = "table_in_the_text"
LONGEST_OUTCOME = 300


class DrawForm(ButtonForm):
    # The key of one in the library. With none, it is the one that the button heads.
    table = forms.CharField(label=_("Random table"), max_length=60, required=False)
    times = TimesForm.base_fields["times"]
    shown = forms.BooleanField(label=_("Show the players"), required=False)


@action(DrawForm, by=GM)
def draw_in_text(play: Play, *, button: list[Spot], table: str, times: int, shown: bool) -> None:
    """Players get at most the result: a table's name may give away more than its rows do."""
    drawn = draw_at(play, button, table, times)
    drawn.gm_facts["secret"] = not shown
    play.tell(table_draw(**drawn.gm_facts), GM_ALONE)
    if shown:
        play.tell(draw_shown(texts=[each.text for each in drawn.results]), EVERYONE)


def draw_at(play: Play, button: list[Spot], table: str, times: int) -> Drawn:
    """The button shows the first result."""
    written = [] if table else _written_at(button)
    drawn = draw(play, table or written[0].key, times, unsaved=written)
    if not drawn.results:
        raise stale(empty_line(drawn.facts["table"]))
    text = drawn.results[0].text
    start = {language: each[:LONGEST_OUTCOME] for language, each in versions(text).items()}
    press(play, button, text_of(start))
    return drawn


def _written_at(spots: list[Spot]) -> list[RandomTable]:
    """The table, then those of its columns that it draws from."""
    found = find_block(spots[0].block, spots[0].part) if spots else None
    phrases = [it for it in found[1].block.phrases if isinstance(it, Table)] if found else []
    if not (found and phrases[spots[0].rank :]):
        raise stale(gettext("This passage is no longer in the adventure."))
    table = phrases[spots[0].rank]
    read = tables_in.ask(table, table.title or found[0].title or table.die)
    if not read:
        raise RefusalError(gettext("This table cannot be read. Give each row its number."))
    return [it.model_copy(update={"key": f"{OWN_KEY}_{at}"}) for at, it in enumerate(read)]
