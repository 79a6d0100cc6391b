"""The lists of notes, a note to read, and its editor. A text is fetched only once it is opened."""

import hashlib
import json
from http import HTTPStatus
from typing import TypedDict

from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.story.adventures.picture_models import NotePicture
from campaign.story.notebook import access, markup
from campaign.story.notebook.models import Note, Showing
from campaign.story.notebook.writing import MAX_TITLE_LENGTH, TextForm
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.models import Facts, Seat
from campaign.table.pages import seated
from campaign.table.panels import fragment, panel
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded
from campaign.table.view import View, per_audience, section
from campaign.table.wording import in_language
from rules.packs import Text


class NoteOutline(TypedDict):
    id: str
    title: str
    revision: str


class NoteReader(TypedDict):
    id: str
    name: str


class GmNote(NoteOutline):
    everyone: bool
    readers: list[NoteReader]


class Handout(NoteOutline):
    showing: str
    shown_at: str


@section("notes")
def notes_section(view: View) -> list[NoteOutline]:
    """The GM's are sorted by title; a player's, by when they were last shown, latest first."""
    if view.seat.is_gm:
        return sorted(map(_for_the_gm, Note.where()), key=lambda note: folded(note["title"]))
    latest = {each.note: each for each in access.showings(view.seat)}
    showings = Showing.among(each.pk for each in latest.values())
    return [_handout(view, each) for each in reversed(showings)]


def _for_the_gm(note: Note) -> GmNote:
    readers = [each.creature for each in Showing.where(note=note)]
    party = (each for each in readers if each and not (each.archived or each.is_enemy))
    return {
        "id": str(note.pk),
        "title": in_language(note.title),
        "revision": note.revision,
        "everyone": None in readers,
        "readers": [{"id": str(each.pk), "name": each.name} for each in party],
    }


def _handout(view: View, showing: Showing) -> Handout:
    return {
        "id": str(showing.note_id),
        "title": access.words_for(view.seat, showing.note.title) or _("Handout"),
        "revision": _shown_revision(view, showing.note),
        "showing": str(showing.pk),
        "shown_at": showing.created_at.isoformat(timespec="milliseconds"),
    }


@per_audience
def _shown_revision(view: View, note: Note) -> str:
    """The note's own revision would tell a player when a hidden part is edited."""
    words = json.dumps([access.words_for(view.seat, each) for each in (note.title, note.text)])
    return hashlib.blake2s(words.encode(), digest_size=16).hexdigest()


def note_html(seat: Seat, written: Text, address: str) -> SafeString:
    text = access.words_for(seat, written)
    named = markup.keys_named(text)
    sizes = {it.key: (it.width, it.height) for it in NotePicture.where() if it.key in named}
    return (markup.as_gm_html if seat.is_gm else markup.as_html)(text, sizes, address)


def _chosen(view: View, request: HttpRequest) -> Facts | None:
    note = access.readable_note(view.seat, request.GET.get("id", ""))
    listed = [each for each in notes_section(view) if note and each["id"] == str(note.pk)]
    return {**listed[0], "text": in_language(note.text)} if note and listed else None


@fragment("note", "story/notebook/note.html", by=SEATED)
@fragment("note-text", "story/notebook/reading.html", by=SEATED)
def reading(view: View, request: HttpRequest) -> Facts:
    note = _chosen(view, request)
    if note is None:
        return {}
    html = note_html(view.seat, note["text"], f"note/{note['id']}/picture/")
    return {"note": note, "html": html}


@fragment("note-editor", "story/notebook/editor.html", by=GM)
@fragment("note-readers", "story/notebook/readers.html", by=GM)
def editor(view: View, request: HttpRequest) -> Facts:
    return {"note": _chosen(view, request), "longest_title": MAX_TITLE_LENGTH}


@fragment("handouts", "story/notebook/handouts.html", by=PLAYERS)
def handouts(view: View, request: HttpRequest) -> Facts:
    return {"notes": notes_section(view)}


@require_POST
@seated
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    """By POST, as a text is too long for an address. It changes nothing."""
    if not seat.is_gm:
        return HttpResponse(status=HTTPStatus.FORBIDDEN)
    try:
        text = TextForm(request.POST).arguments()["text"]
    except RefusalError as refusal:
        return HttpResponse(format_html('<p class="error">{}</p>', refusal.answer["error"]))
    return HttpResponse(note_html(seat, text, "note/picture/"))


panel("notes", "story/notebook/list.html", slot="scenes", order=5, by=GM)
panel("handouts", "story/notebook/mine.html", slot="journal", order=5, by=PLAYERS)
