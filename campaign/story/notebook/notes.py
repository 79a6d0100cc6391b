"""The players' own notes. The journal has only a quiet line for each, with none of its words."""

import hashlib
from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.access import speaker
from campaign.story.notebook.models import PlayerNote
from campaign.table.actions import PLAYERS, SEATED, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField
from campaign.table.journal import TALK
from campaign.table.models import Seat
from campaign.table.past.repeating import Former, change_repeated
from campaign.table.play import Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.state import writing
from campaign.table.state.rows import Rows, row_of

MAX_NOTES = 1000  # For each player.
MAX_NOTE_LENGTH = 5000


def readable_notes(seat: Seat) -> Rows[PlayerNote]:
    notes = PlayerNote.where()
    return notes if seat.is_gm else Rows(it for it in notes if not it.private or is_own(it, seat))


def is_own(note: PlayerNote, seat: Seat) -> bool:
    return note.author_id == seat.pk


def removable_notes(seat: Seat) -> Rows[PlayerNote]:
    return PlayerNote.where() if seat.is_gm else PlayerNote.where(author=seat)


def revision_of(note: PlayerNote) -> str:
    return hashlib.blake2s(f"{note.private}{note.typed}".encode(), digest_size=8).hexdigest()


def pass_on_notes(newcomer: Seat, former: Seat) -> None:
    """When two seats turn out to be one player's."""
    for note in PlayerNote.where(author=newcomer):
        writing.assign(note, author_id=former.pk)


class LinesField(forms.CharField):
    def to_python(self, value: object) -> str:
        """A line break counts as one character, as it does in the browser."""
        return str(value or "").replace("\r\n", "\n").strip()


class NoteForm(ActionForm):
    """`was` is the revision that an edit started from.

    A note that has been removed meanwhile is written anew, so that what was typed is not lost.
    """

    note = forms.UUIDField(label=_("Note"), required=False)
    text = LinesField(label=_("Note"), max_length=MAX_NOTE_LENGTH)
    private = forms.BooleanField(label=_("Hidden from the other players"), required=False)
    about = forms.UUIDField(label=_("Subject"), required=False)
    was = forms.CharField(required=False)
    anyway = forms.BooleanField(required=False)


@action(NoteForm, by=PLAYERS)
def write_note(
    play: Play,
    *,
    note: UUID | None,
    text: str,
    private: bool,
    about: UUID | None,
    was: str,
    anyway: bool,
) -> None:
    own, who = PlayerNote.where(author=play.seat), speaker(play.seat) or ""
    if written := own.where(pk=note).first():
        is_same = (written.typed, written.private) == (text, private)
        if was and was != revision_of(written) and not (anyway or is_same):
            cause = gettext("This note was changed elsewhere since you began. Your text is kept.")
            raise stale(cause, retry=gettext("Replace it with mine"))
        play.change(written, typed=text, private=private)
    elif len(own) >= MAX_NOTES:
        raise RefusalError(gettext("A player keeps at most %d notes.") % MAX_NOTES)
    else:
        values = {"typed": text, "private": private, "about": about}
        play.create(PlayerNote, author=play.seat, signed=who, **values)
    play.tell(NOTE_WRITTEN(who=who), gm_and(play.seat), quiet=True)


@change_repeated.listen(30)
def _keep_hidden_words_hidden(play: Play, former: Former) -> None:
    """Undoing the edit that hid a note must not publish what was written in it afterwards."""
    for change in list(play.changes):
        is_reworded = (
            change["model"] == PlayerNote._meta.label_lower and "typed" in change["fields"]
        )
        if is_reworded and former(note := row_of(PlayerNote, change["id"]), "private"):
            play.change(note, private=True)


class RemovalForm(ActionForm):
    note = RowField(removable_notes, label=_("Note"))


@action(RemovalForm, by=SEATED)
def remove_note(play: Play, *, note: PlayerNote) -> None:
    play.change(note, archived=True)
    play.tell(NOTE_REMOVED(who=note.signed), gm_and(note.author), quiet=True)


NOTE_WRITTEN = presents_sentence("player_note_saved", _("%(who)s writes in the notebook"))
NOTE_REMOVED = presents_sentence("player_note_removed", _("A note by %(who)s is removed"))
TALK.update(("player_note_saved", "player_note_removed"))
