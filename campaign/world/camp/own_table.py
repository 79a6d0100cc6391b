"""One of the GM's random tables as the night table, in place of the weighted events."""

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.content import shelf
from campaign.content.random_tables.drawing import DrawFacts, draw, table_name
from campaign.content.rulebook import rulebook
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm
from campaign.table.play import GM_ALONE, Play
from campaign.table.wording import in_each_language
from campaign.world.camp.models import DRAWN, Camp
from campaign.world.camp.pitching import current_camp
from rules.packs import NightEvent, Text
from rules.table_links import keys_by_name
from rules.table_text import name_folded, split_row, versions, with_hidden

LONGEST_NAME = 200


class NightTableForm(ActionForm):
    # With none, the night goes back to the weighted events.
    table = forms.CharField(label=_("Random table"), max_length=60, required=False)


@action(NightTableForm, by=GM)
def choose_night_table(play: Play, *, table: str) -> None:
    name = table_name(table) if table else in_each_language(_("The events, by their weights"))
    if play.change(current_camp(), night_table=table):
        play.tell(NIGHT_TABLE(table=name), GM_ALONE, quiet=True)


def has_own_table(camp: Camp) -> bool:
    """If it has left the library, the weighted events are used again."""
    return bool(camp.night_table) and camp.night_table in shelf.names_of("tables")


def draw_night(play: Play, camp: Camp) -> tuple[NightEvent | None, DrawFacts]:
    """A row that names an event plays it, and is out of the table while that event is retired."""
    events = rulebook().night_events
    keys = keys_by_name({key: event.name for key, event in events.items()})

    def key_in(text: Text) -> str | None:
        short = (each for each in versions(text).values() if len(each) <= LONGEST_NAME)
        names = (name_folded(name) for each in short for name in (each, each.strip("[]. ")))
        return next((keys[name] for name in names if name in keys), None)

    def is_retired(text: Text) -> bool:
        return key_in(text) in camp.retired

    drawn = draw(play, camp.night_table, unwanted=is_retired if camp.retired else None)
    missing = [name for name in drawn.gm_facts["missing"] if not key_in(name)]
    facts = drawn.gm_facts | {"missing": missing}
    if not drawn.results or drawn.results[0].is_blank:
        return None, facts
    text = drawn.results[0].text
    key = key_in(text)
    whole = with_hidden(text, drawn.results[0].hidden)
    # A key of its own, as `Camp.shown_event` needs.
    return events[key] if key else simple_event(DRAWN + play.token(), whole), facts


def simple_event(key: str, text: Text) -> NightEvent:
    """What the row hides becomes the GM's notes."""
    aloud, notes = split_row(text)
    name = in_each_language(_("In the night"))
    return NightEvent.model_construct(key=key, name=name, aloud=aloud, notes=notes)


NIGHT_TABLE = presents_sentence("night_table", _("The night table is now: %(table)s"))
