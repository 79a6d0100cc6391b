"""Ctrl K. Features offer what each seat can find, and this ranks it against the words typed.

Nothing is built before a first search, so an action costs no more.
"""

import heapq
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.hiding import as_read_by
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.searching import folded, search_words
from campaign.table.view import View, per_audience

MOST_FOUND = 12
SHORTEST_IN_A_TEXT = 3  # Characters. Any text holds a shorter word.
FARTHEST = 10  # A match in a text comes after any in a name.
BETWEEN_WORDS = re.compile(r"[\W_]+")


class Findable(NamedTuple):
    """A source must yield only what its seat may know. Hidden parts of texts are removed for it."""

    name: str
    kind: str  # In a word: "Scene", "Rule".
    icon: str
    # What Enter does, as static/js/table/finder.js lists. It also tells one findable from another.
    opens: Mapping[str, str]
    about: str = ""  # Shown beside its name.
    also: str = ""  # Other words for it.
    text: str = ""  # All that it says: folded already, and with nothing hidden from this seat.


Source = Callable[[View], Iterable[Findable]]
Function = TypeVar("Function", bound=Source)


class Indexed(NamedTuple):
    name: str  # Each is plain, with a space before each word.
    words: str
    findable: Findable


@dataclass(frozen=True)
class Command:
    name: object
    icon: str
    roles: Collection[str]
    also: object
    when: Callable[[View], object]
    opens: Mapping[str, str]


SOURCES: list[tuple[int, Collection[str], Source]] = []
COMMANDS: list[Command] = []


def findables(*, order: int, by: Collection[str]) -> Callable[[Function], Function]:
    """Its function runs in each language, and is remembered. `order` settles equal matches."""

    def register(source: Function) -> Function:
        SOURCES.append((order, by, source))
        SOURCES.sort(key=lambda each: each[0])
        return source

    return register


def findable_action(
    name: object,
    icon: str,
    *,
    by: Collection[str] = GM,
    also: object = "",
    when: Callable[[View], object] = lambda _view: True,
    **opens: str,
) -> None:
    COMMANDS.append(Command(name, icon, by, also, when, opens))


@findables(order=20, by=SEATED)
def _actions(view: View) -> Iterator[Findable]:
    kind = pgettext("findable", "Action")
    for each in COMMANDS:
        if view.seat.role in each.roles and each.when(view):
            yield Findable(str(each.name), kind, each.icon, each.opens, also=str(each.also))


def _plain(text: str) -> str:
    return " " + BETWEEN_WORDS.sub(" ", folded(text)).strip()


@per_audience
def _index(view: View, source: Source) -> list[Indexed]:
    index = []
    with translation.override(view.language):
        for each in source(view):
            name, about, also = (
                as_read_by(view.seat, it) for it in (each.name, each.about, each.also)
            )
            if name.strip():
                shown = each._replace(name=name, about=about, also="")
                index.append(
                    Indexed(_plain(name), _plain(f"{name} {also} {about} {each.kind}"), shown)
                )
    return index


def _distance(indexed: Indexed, phrase: str, words: list[str]) -> int | None:
    """How far a match is from the best, or None if a word is missing."""
    name, all_words, findable = indexed
    if all(word in all_words for word in words):
        tests = (
            name == phrase,
            f"{name} ".startswith(f"{phrase} "),
            f"{phrase} " in f"{name} ",
            name.startswith(phrase),
            all(f" {word}" in name for word in words),
            all(f" {word}" in all_words for word in words),
            all(word in name for word in words),
        )
        if True in tests:
            return tests.index(True)
    is_long = len(phrase) > SHORTEST_IN_A_TEXT
    in_text = is_long and all(f" {it}" in all_words or it in findable.text for it in words)
    return FARTHEST if in_text else None


def find(view: View, typed: str) -> tuple[list[Findable], bool]:
    """The best matches in any language, worded in the view's, and whether there are more."""
    words = _plain(" ".join(search_words(typed))).split()
    phrase = " " + " ".join(words)
    if not words:
        return [each.findable for each in _index(view, _actions)], False
    others = [View(view.seat, code) for code, _name in settings.LANGUAGES if code != view.language]
    ranked: list[tuple[tuple[float, int, int, str], Indexed]] = []
    for order, roles, source in SOURCES:
        if view.seat.role not in roles:
            continue
        # A match in another language comes just after the same match in one's own.
        distances: dict[tuple[str, ...], float] = {}
        for other in (*others, view):
            for each in _index(other, source):
                if (distance := _distance(each, phrase, words)) is not None:
                    key, far = _identity(each), distance + 0.5 * (other is not view)
                    distances[key] = min(far, distances.get(key, far))
        ranked += [
            ((distances.pop(key), order, len(each.name), each.name), each)
            for each in (_index(view, source) if distances else ())
            if (key := _identity(each)) in distances
        ]
    best = heapq.nsmallest(MOST_FOUND, ranked, key=lambda each: each[0])
    return [each.findable for _rank, each in best], len(ranked) > MOST_FOUND


def _identity(indexed: Indexed) -> tuple[str, ...]:
    """The same in every language, which the words that are typed for the user are not."""
    return tuple(value for name, value in indexed.findable.opens.items() if name != "with")


@fragment("found", "table/found.html", by=SEATED)
def found(view: View, request: HttpRequest) -> Facts:
    matches, has_more = find(view, request.GET.get("search", ""))
    shown = ("name", "kind", "icon", "about")
    return {
        "found": [
            {name: getattr(each, name) for name in shown} | {"opens": list(each.opens.items())}
            for each in matches
        ],
        "status": _status(len(matches), has_more=has_more),
    }


def _status(count: int, *, has_more: bool) -> str:
    if has_more:
        return gettext("There is more. Add a word to narrow it.")
    if not count:
        return gettext("Nothing has these words.")
    return translation.ngettext("%d result", "%d results", count) % count


findable_action(_("Undo"), "undo-2", when=lambda view: view["undo"], press="#undo button")
findable_action(_("Bookmarks"), "bookmark", also=_("save, go back"), popup="part/bookmarks")
findable_action(_("Real dice"), "dices", by=SEATED, also=_("switch on or off"), press="#real-dice")
findable_action(_("Search the journal"), "search", by=SEATED, goto="journal", reach="#search input")
findable_action(_("Keyboard shortcuts"), "keyboard", dialog="shortcuts")

panel("find", "table/find_button.html", slot="header", order=1, by=GM)
panel("my-find", "table/find_button.html", slot="corner", order=1, by=PLAYERS)
panel("finder", "table/finder.html", slot="banners", order=90, by=SEATED)
