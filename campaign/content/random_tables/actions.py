"""The GM draws from a table, shows a secret result, and puts the drawn rows back."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.random_tables.cards import TABLE_RESET, draw_shown, table_draw
from campaign.content.random_tables.drawing import draw_some, table_name
from campaign.content.random_tables.models import DrawnRow
from campaign.table.actions import GM, action
from campaign.table.forms import (
    ActionForm,
    AudienceField,
    DiceForm,
    audience_of,
    whole_number_field,
)
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.state import history
from rules.table_text import split_row

MAX_TIMES = 50


class TableForm(ActionForm):
    table = forms.CharField(label=_("Random table"), max_length=60)


class TimesForm(TableForm, DiceForm):
    times = whole_number_field(_("Draws"), 1, MAX_TIMES, initial=1)


class DrawForm(TimesForm):
    audience = AudienceField()


class ShowForm(ActionForm):
    entry = forms.IntegerField(label=_("Entry"), min_value=1, max_value=2**53)


@action(DrawForm, by=GM)
def draw_table(play: Play, *, table: str, times: int, audience: str) -> None:
    drawn, readers = draw_some(play, table, times), audience_of(audience, play.seat)
    drawn.gm_facts["secret"] = not readers.public
    play.tell(table_draw(**drawn.facts), readers, for_gm=table_draw(**drawn.gm_facts))


@action(ShowForm, by=GM)
def show_draw(play: Play, *, entry: int) -> None:
    """Its results alone: the name of a secret table may give away more than they do."""
    secret = history.entry(entry)
    # Played again, it shows what it showed, even if the draw has been corrected since.
    is_undone = secret and secret.undone and not play.is_replay
    if secret is None or secret.kind != "table_draw" or secret.public or is_undone:
        raise RefusalError(gettext("This is not a secret draw, or it was undone."), field="entry")
    shown = history.newest_first(after=entry, kind="draw_shown", undone=False)
    if any(each.gm_facts.get("shows") == entry for each in shown):
        raise stale(gettext("This is already revealed."))
    texts = [split_row(result["text"])[0] for result in secret.facts["results"]]
    play.tell(draw_shown(texts=texts), EVERYONE, for_gm=draw_shown(texts=texts, shows=entry))


@action(TableForm, by=GM)
def reset_table(play: Play, *, table: str) -> None:
    name, rows = table_name(table), DrawnRow.where(table=table)
    if not rows:
        raise stale(gettext("No row has been taken out of this table."))
    for row in rows:
        play.change(row, archived=True)
    play.tell(TABLE_RESET(table=name), GM_ALONE)
