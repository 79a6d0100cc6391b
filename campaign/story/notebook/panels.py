"""A seat's notebook, searched and paged. It is fetched only once it is opened."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple, TypedDict, TypeVar
from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.creatures.sheets.access import controls
from campaign.story.cast.panels import people_met_section
from campaign.story.notebook.models import Kind, Page, PlayerNote
from campaign.story.notebook.notes import MAX_NOTE_LENGTH, is_own, readable_notes, revision_of
from campaign.story.notebook.reading import readable, readable_page, readers_of, source_of
from campaign.story.notebook.words import Wording, shown_text, wording_of
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.frames import whole_number
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.searching import folded, search_words
from campaign.table.view import View, per_audience
from rules.durations import day_of

PAGE_SIZE = 10
FORM = {"longest": MAX_NOTE_LENGTH}
ADDRESS = re.compile(r"\]\([^)\s]*+\)")

Item = TypeVar("Item")


class Clue(NamedTuple):
    """The same words, however many times this seat was shown them."""

    pages: list[Page]
    where: str


class NoteView(TypedDict):
    id: str
    typed: str
    signed: str
    private: bool
    own: bool


class ReaderView(TypedDict):
    id: str
    name: str


class ClueView(Wording):
    private: bool
    readers: list[ReaderView]
    shared_by: str
    found: str  # Where and when.
    notes: list[NoteView]


class Paging(TypedDict):
    name: str
    number: int
    count: int


@per_audience
def _clues(view: View) -> list[Clue]:
    """The latest first. Only a title that was shown, for its own scene, says where one was."""
    showings: dict[Hashable, list[Page]] = {}
    by_part: dict[UUID | None, str] = {}
    by_scene: dict[UUID | None, str] = {}
    for page in readable(view.seat):
        if page.kind != Kind.TITLE:
            key = source_of(page), str(page.text)
            # Shown again, it comes to the front. Shared, it stays under its sharer's finger.
            former = showings.get(key, []) if page.shared_by else showings.pop(key, [])
            showings[key] = [*former, page]
        elif page.part and page.scene:
            by_part[page.part] = shown_text(page.title)
            by_scene.setdefault(page.scene, by_part[page.part])
    return [
        Clue(pages, by_part.get(pages[0].part) or by_scene.get(pages[0].scene, ""))
        for pages in reversed(showings.values())
    ]


@per_audience
def _searched(view: View) -> dict[Page, str]:
    """Folding is slow on long texts, and a search runs at each keystroke."""
    return {
        page: folded(f"{shown_text(page.title)}\n{ADDRESS.sub('', shown_text(page.text))}")
        for page in Page.where()
    }


def _clue_view(view: View, clue: Clue, notes: list[NoteView]) -> ClueView:
    first, private = clue.pages[0], not any(each.everyone for each in clue.pages)
    readers = dict.fromkeys(each for page in clue.pages if private for each in readers_of(page))
    day = "" if first.at is None else _("day %d") % day_of(first.at)
    seat = view.seat
    return {
        **_wording(view, first),
        "private": private,
        "readers": [
            {"id": str(each.pk), "name": each.name}
            for each in sorted(readers, key=lambda it: not controls(seat, it))
            if seat.is_gm or not each.hidden
        ],
        "shared_by": next((each.shared_by for each in clue.pages if each.shared_by), ""),
        "found": " · ".join(filter(None, (clue.where, day))),
        "notes": notes,
    }


@per_audience
def _wording(view: View, page: Page) -> Wording:
    return wording_of(page, whole=False)


def _note_view(view: View, note: PlayerNote) -> NoteView:
    return {
        "id": str(note.pk),
        "typed": note.typed,
        "signed": note.signed,
        "private": note.private,
        "own": not view.seat.is_gm and is_own(note, view.seat),
    }


def _paged(items: Sequence[Item], name: str, request: HttpRequest) -> tuple[Sequence[Item], Paging]:
    count = -(-len(items) // PAGE_SIZE)
    number = max(1, min(whole_number(request.GET.get(name, "")) or 1, count))
    shown = items[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]
    return shown, {"name": name, "number": number, "count": count}


@fragment("notebook", "story/notebook/contents.html", by=SEATED)
def notebook(view: View, request: HttpRequest) -> Facts:
    """A note goes with its subject if this seat has that, and among the loose notes if not."""
    words = search_words(request.GET.get("search", ""))
    notes = [(str(each.about), _note_view(view, each)) for each in readable_notes(view.seat)]
    by_subject = defaultdict(list)
    for subject, note in notes:
        by_subject[subject].append(note)

    def matches(notes: Sequence[NoteView], *texts: str, page: Page | None = None) -> bool:
        if not words:
            return True
        written = (f"{each['signed']}\n{each['typed']}" for each in notes)
        searched = folded("\n".join([*texts, *written, ""]))
        searched += _searched(view)[page] if page else ""
        return all(word in searched for word in words)

    clues, people = [], []
    for clue in _clues(view):
        on_it = [note for page in clue.pages for note in by_subject.pop(str(page.pk), ())]
        if matches(on_it, clue.where, page=clue.pages[0]):
            clues.append((clue, on_it))
    for person in people_met_section(view):
        on_them = by_subject.pop(person["id"], [])
        if matches(on_them, person["name"], person["known"]):
            people.append({**person, "notes": on_them})
    loose = [note for subject, note in reversed(notes) if subject in by_subject and matches([note])]
    shown_clues, clue_pages = _paged(clues, "clues", request)
    shown_people, people_pages = _paged(people, "people", request)
    shown_notes, note_pages = _paged(loose, "notes", request)
    return {
        "searching": bool(words),
        "clues": [_clue_view(view, *each) for each in shown_clues],
        "people": shown_people,
        "loose_notes": shown_notes,
        "paging": {"clues": clue_pages, "people": people_pages, "notes": note_pages},
    }


@fragment("notebook-window", "story/notebook/window.html", by=GM)
def notebook_window(view: View, request: HttpRequest) -> Facts:
    return {}


@fragment("page", "story/notebook/page.html", by=SEATED)
@fragment("page-text", "story/notebook/page_text.html", by=SEATED)
def whole_page(view: View, request: HttpRequest) -> Facts:
    page = readable_page(view.seat, request.GET.get("id"))
    return {"page": page and wording_of(page, whole=True)}


@fragment("note", "story/notebook/note_window.html", by=PLAYERS)
def note_editor(view: View, request: HttpRequest) -> Facts:
    """Of one's own note, or for a new one `about` a clue or a person."""
    asked, about = request.GET.get("id"), request.GET.get("about")
    note = next((it for it in PlayerNote.where(author=view.seat) if str(it.pk) == asked), None)
    if note:
        return {"note": _note_view(view, note), "revision": revision_of(note), "about": "", **FORM}
    clue = next((it for it in _clues(view) if str(it.pages[0].pk) == about), None)
    person = next((it for it in people_met_section(view) if it["id"] == about), None)
    return {
        "about": about if clue or person else "",
        "person": person,
        "clue": clue and _clue_view(view, clue, []),
        **FORM,
    }


panel(
    "notebook",
    "story/notebook/tab.html",
    slot="notebook",
    order=10,
    by=PLAYERS,
    values=lambda _view: FORM,
)
