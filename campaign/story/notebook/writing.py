"""Writing, showing and removing notes.

Only a showing reaches a player's journal. It stays there for good, so it bears no title there.
"""

import hashlib
import json
from collections.abc import Sequence
from typing import Any, TypedDict, Unpack

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.access import party
from campaign.creatures.sheets.models import Creature
from campaign.story.notebook import access
from campaign.story.notebook.models import Note, Showing
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.forms import ActionForm, RowField, RowsField
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, GM_ALONE, Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import bold, in_language, phrase
from rules.packs import Text

MAX_NOTES = 500
MAX_TITLE_LENGTH = 120
MAX_TEXT_LENGTH = 50_000
REMOVED_MEANWHILE = _("It has been removed. Save again to keep your text as a new note.")
TakenBack = TypedDict("TakenBack", {"title": Text, "from": str})


class MarkdownField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """Leading spaces mean something, and a line break counts as one character."""
        return str(value or "").replace("\r\n", "\n").rstrip()


class TextForm(ActionForm):
    text = MarkdownField(label=_("Text"), max_length=MAX_TEXT_LENGTH, required=False)


class SaveNoteForm(TextForm):
    """Without `note`, it is a new one. `was` is the revision that the edit started from."""

    note = RowField(access.readable, label=_("Note"), required=False, gone=REMOVED_MEANWHILE)
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE_LENGTH)
    was = forms.CharField(required=False, widget=forms.HiddenInput)
    anyway = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def clean(self) -> Facts:
        """A request that only renames a note leaves its text alone."""
        if (note := self.cleaned_data.get("note")) and "text" not in self.data:
            self.cleaned_data["text"] = in_language(note.text)
        return self.cleaned_data


class NoteForm(ActionForm):
    note = RowField(access.readable, label=_("Note"))


def note_values(title: object, text: object) -> Facts:
    digest = hashlib.blake2s(json.dumps([title, text]).encode(), digest_size=8)
    return {"title": title, "text": text, "revision": digest.hexdigest()}


@action(SaveNoteForm, by=GM)
def save_note(
    play: Play, *, note: Note | None, title: str, text: str, was: str, anyway: bool
) -> None:
    title = " ".join(title.split())
    if note is None:
        if len(Note.where()) >= MAX_NOTES:
            raise RefusalError(gettext("A campaign holds at most %d notes.") % MAX_NOTES)
        note = play.create(Note, **note_values(title, text))
    elif (title, text) != (in_language(note.title), in_language(note.text)):
        if was and was != note.revision and not anyway:
            cause = gettext("This note was changed elsewhere since you began. Your text is kept.")
            raise stale(cause, retry=gettext("Replace it with mine"))
        play.change(note, **note_values(title, text))
    told = note_saved(title=note.title, note=str(note.pk), revision=note.revision)
    play.tell(told, GM_ALONE, quiet=True)


@action(NoteForm, by=GM)
def remove_note(play: Play, *, note: Note) -> None:
    play.change(note, archived=True)
    play.tell(NOTE_REMOVED(title=note.title), GM_ALONE)


@entry_kind("note_saved")
def note_saved(*, title: Text, note: str, revision: str) -> Card:
    heading = phrase(gettext("Note saved: %(title)s"), title=bold(in_language(title)))
    return Card(heading, api={"note": note, "revision": revision})


NOTE_REMOVED = presents_sentence("note_removed", _("Note removed: %(title)s"))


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
