"""Showing a note, and taking it back.

An entry stays in a player's journal for good, so there it never bears the note's title.
"""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.access import party
from campaign.creatures.sheets.models import Creature
from campaign.story.notebook.models import Note, Showing
from campaign.story.notebook.writing import NoteForm
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import RowField, RowsField
from campaign.table.play import EVERYONE, GM_ALONE, Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import bold, in_language, phrase
from rules.packs import Text

TakenBack = TypedDict("TakenBack", {"title": Text, "from": str})


class ShowForm(NoteForm):
    everyone = forms.BooleanField(label=_("Everyone"), required=False)
    creatures = RowsField(party, label=_("Characters"), required=False)


class TakeBackForm(NoteForm):
    """Without a character, from everyone."""

    creature = RowField(party, label=_("Character"), required=False)


@action(ShowForm, by=GM)
def show_note(play: Play, *, note: Note, everyone: bool, creatures: Sequence[Creature]) -> None:
    """Adds to its readers. Shown again, it comes to the front again."""
    if not everyone and not creatures:
        raise RefusalError(gettext("Choose who to show it to."), field="creatures")
    chosen = [] if everyone else list(creatures)
    for former in (it for it in Showing.where(note=note) if everyone or it.creature in chosen):
        play.change(former, archived=True)
    for creature in [None] if everyone else chosen:
        play.create(Showing, note=note, creature=creature)
    audience = EVERYONE if everyone else gm_and(*(each.holder for each in chosen))
    for_gm = handout(note=str(note.pk), title=note.title, to=[each.name for each in chosen])
    play.tell(handout(note=str(note.pk)), audience, for_gm=for_gm)


@action(TakeBackForm, by=GM)
def take_note_back(play: Play, *, note: Note, creature: Creature | None) -> None:
    if creature and Showing.where(note=note, creature=None):
        raise stale(gettext("Everyone has this note. Take it back from all, then show it to some."))
    ending = Showing.where(note=note, creature=creature) if creature else Showing.where(note=note)
    if not ending:
        raise stale(gettext("There is nothing to take back."))
    for showing in ending:
        play.change(showing, archived=True)
    facts: TakenBack = {"title": note.title, "from": creature.name if creature else ""}
    play.tell(taken_back(**facts), GM_ALONE)


@entry_kind("handout")
def handout(*, note: str, title: Text | None = None, to: Sequence[str] = ()) -> Card:
    if title is None:
        return Card(gettext("The GM shows a handout"))
    heading = phrase(gettext("Handout: %(title)s"), title=bold(in_language(title)))
    return Card(heading, working=[", ".join(to)] if to else [])


@entry_kind("handout_taken_back")
def taken_back(**facts: Unpack[TakenBack]) -> Card:
    title = phrase(gettext("Taken back: %(title)s"), title=bold(in_language(facts["title"])))
    return Card(title, working=[facts["from"]] if facts["from"] else [])
