"""The lists of notes, a note to read, and its editor. A text is fetched only once it is opened."""

from collections import defaultdict
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.story.notebook import access, markup
from campaign.story.notebook.models import Note, NotePicture
from campaign.story.notebook.writing import MAX_TITLE_LENGTH, TextForm
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.models import Facts, Seat
from campaign.table.pages import seated
from campaign.table.panels import fragment, panel
from campaign.table.refusals import RefusalError
from campaign.table.render_cache import hash_of
from campaign.table.searching import folded
from campaign.table.view import View, per_audience, section
from campaign.table.wording import in_language
from rules.packs import Text


def _outline(note: Note) -> Facts:
    return {"id": str(note.pk), "title": in_language(note.title), "revision": note.revision}


@section("notes")
def notes_section(view: View) -> list[Facts]:
    """The GM's are sorted by title; a player's, by when they were last shown, latest first."""
    return _gm_notes(view.seat) if view.seat.is_gm else _handouts(view.seat)


def _gm_notes(seat: Seat) -> list[Facts]:
    notes = [_outline(note) for note in access.readable(seat)]
    readers = defaultdict(list)
    public: set[str] = set()
    showings = access.showings(seat)
    for note_id, creature in ((each.note_id, each.creature) for each in showings):
        if creature is None:
            public.add(str(note_id))
        else:
            readers[str(note_id)].append({"id": str(creature.pk), "name": creature.name})
    return [
        note | {"everyone": note["id"] in public, "readers": readers[note["id"]]}
        for note in sorted(notes, key=lambda note: folded(note["title"]))
    ]


def _handouts(seat: Seat) -> list[Facts]:
    latest: Facts = {}
    for showing in reversed(access.showings(seat)):
        if (note_id := str(showing.note_id)) not in latest:
            latest[note_id] = {
                "id": note_id,
                "title": access.words_for(seat, showing.note.title) or _("Handout"),
                "revision": _shown_revision(View(seat), showing.note),
                "showing": str(showing.pk),
                "shown_at": showing.created_at.isoformat(timespec="milliseconds"),
            }
    return list(latest.values())


@per_audience
def _shown_revision(view: View, note: Note) -> str:
    """The note's own revision would tell a player when a hidden part is edited."""
    return hash_of([access.words_for(view.seat, each) for each in (note.title, note.text)])


def note_html(seat: Seat, written: Text, address: str) -> SafeString:
    text = access.words_for(seat, written)
    named = markup.keys_named(text)
    sizes = {
        each.key: (each.width, each.height) for each in NotePicture.where() if each.key in named
    }
    return (markup.as_gm_html if seat.is_gm else markup.as_html)(text, sizes, address)


def _chosen(view: View, request: HttpRequest) -> Facts | None:
    note = access.readable_note(view.seat, request.GET.get("id", ""))
    listed = [each for each in view["notes"] if note and each["id"] == str(note.pk)]
    return listed[0] | {"text": in_language(note.text)} if note and listed else None


@fragment("note", "story/notebook/note.html", by=SEATED)
@fragment("note-text", "story/notebook/reading.html", by=SEATED)
def reading(view: View, request: HttpRequest) -> Facts:
    note = _chosen(view, request)
    if note is None:
        return {}
    html = note_html(view.seat, note["text"], f"note/{note['id']}/picture/")
    return {"note": note, "html": html, "party": view["party"] if view.seat.is_gm else ()}


@fragment("note-editor", "story/notebook/editor.html", by=GM)
def editor(view: View, request: HttpRequest) -> Facts:
    note = _chosen(view, request)
    return {"note": note, "longest_title": MAX_TITLE_LENGTH}


@fragment("note-readers", "story/notebook/readers.html", by=GM)
def editor_warning(view: View, request: HttpRequest) -> Facts:
    return {"note": _chosen(view, request)}


@fragment("handouts", "story/notebook/handouts.html", by=PLAYERS)
def handouts(view: View, request: HttpRequest) -> Facts:
    return view.some("notes")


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


panel("notes", "story/notebook/list.html", slot="scenes", order=5, by=GM, needs=["notes"])
panel("handouts", "story/notebook/mine.html", slot="journal", order=5, by=PLAYERS, needs=["notes"])
