"""The GM's Library tab: its shelves, and one search over them and the rest of the campaign."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.content import shelf
from campaign.content.models import OwnContent
from campaign.content.modules import has_list, is_in_use
from campaign.creatures.emblems.guessing import ADVENTURERS, EMBLEMS, FOES, guess
from campaign.creatures.gear.panels import bag_section
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import sheet
from campaign.library.kinds import HEADINGS, Heading, heading_of
from campaign.library.reference.contents import matches, pages_for
from campaign.library.reference.readers import reader_of
from campaign.story.facts.panels import story_section
from campaign.table.actions import GM
from campaign.table.models import Facts
from campaign.table.panels import fragment, gm_tab, panel, stylesheet
from campaign.table.searching import folded, search_words
from campaign.table.state.remembering import remembered
from campaign.table.view import View, section
from campaign.table.wording import in_language
from rules.packs import KINDS
from rules.packs.built_in import kit_entries
from rules.packs.kits import KitKey

# The fields that hold words, and not keys or choices.
WORDED = {
    *("name", "text", "notes", "rule", "remedy", "symptoms", "aloud", "success", "failure"),
    *("steps", "milestone_text", "met", "unmet", "pitch", "description"),
}
MOST_RULES = 6
MOST_LISTED = 100


@dataclass(frozen=True)
class Listed:
    kind: str
    key: str
    name: str
    heading: str
    own: bool
    changed: bool  # It stands in for a built-in one.
    emblem: str  # Of a creature or a hero.

    @property
    def icon(self) -> str:
        return HEADINGS[self.heading].icon

    @property
    def one(self) -> object:
        return HEADINGS[self.heading].one


def _entries(words: list[str]) -> list[Listed]:
    """Those that hold every word: by name first, then the GM's own, then in order."""
    own, built_in = (
        {(row.kind, row.key): row for row in OwnContent.where()},
        _built_in(shelf.current_kit()),
    )
    found = []
    for place in own | built_in:
        row = own.get(place)
        if not (has_list(place[0]) and (row or is_in_use(shelf.entry_of(*place)))):
            continue
        text = "" if not words else _words_of(row) if row else built_in[place][1]
        if all(word in text for word in words):
            written = row.data if row else built_in[place][0]
            name, heading = in_language(written["name"]), heading_of(place[0], written)
            changed = bool(row) and place in built_in
            emblem = _emblem(place[0], name, written)
            found.append(Listed(*place, name, heading, bool(row), changed, emblem))
    return sorted(found, key=lambda each: _rank(each, words))


def _emblem(kind: str, name: str, written: Facts) -> str:
    usual = {"creatures": FOES[0], "heroes": ADVENTURERS[0]}.get(kind)
    chosen: str = written.get("emblem", "")
    return "" if not usual else chosen if chosen in EMBLEMS else guess(name) or usual


def _rank(listed: Listed, words: list[str]) -> tuple[int, bool, str]:
    name = folded(listed.name)
    return -sum(word in name for word in words), not listed.own, name


@cache
def _built_in(kit: KitKey) -> dict[tuple[str, str], tuple[Facts, str]]:
    """By kind and key: each entry as written, and its words."""
    written = ((k, shelf.as_written(it)) for k in KINDS for it in kit_entries(kit, k).values())
    return {(kind, it["key"]): (it, folded("\n".join(_texts(it)))) for kind, it in written}


@remembered
def _words_of(row: OwnContent) -> str:
    return folded("\n".join(_texts(row.data)))


def _texts(value: object, *, worded: bool = False) -> Iterator[str]:
    if isinstance(value, str) and worded:
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _texts(each, worded=worded)
    elif isinstance(value, dict):
        for name, each in value.items():
            yield from _texts(each, worded=worded or name in WORDED)


def _elsewhere(view: View, words: list[str]) -> Iterator[dict[str, str]]:
    """What is not in the library, each with the way to open it."""

    def holds(*texts: str) -> bool:
        text = folded("\n".join(texts))
        return all(word in text for word in words)

    for creature in Creature.where():
        about = creature.both_names, creature.concept, creature.known, creature.gm_notes
        if holds(*_texts(sheet(view, creature)), *about):
            yield {"name": creature.both_names, "one": _("Sheet"), "sheet": str(creature.pk)}
    for item in bag_section(view):
        if holds(*_texts(item)):
            yield {"name": item["name"], "one": _("The party’s bag"), "goto": "loot"}
    story = story_section(view)
    for fact in story["facts"] if story else ():
        if holds(fact["text"]):
            yield {"name": fact["text"], "one": _("Fact"), "goto": "adventure"}
    for it in matches(pages_for(reader_of(view)).values(), " ".join(words))[:MOST_RULES]:
        popup = f"part/rules?topic={it.page.topic}"
        yield {"name": it.page.title, "one": _("Rules"), "popup": popup}


def _headings() -> dict[str, Heading]:
    return {key: each for key, each in HEADINGS.items() if has_list(each.kind)}


@section("library", page_only=True)
def library_section(view: View) -> list[dict[str, str]]:
    """The kinds of entry, each with its key, its icon and the word for one of them."""
    return [
        {"key": key, "one": str(each.one), "icon": each.icon} for key, each in _headings().items()
    ]


@fragment("shelves", "library/shelves.html", by=GM)
def shelves(view: View, request: HttpRequest) -> Facts:
    words = search_words(request.GET.get("search", ""))
    found, chosen = _entries(words), request.GET.get("shelf", "")
    counts = dict.fromkeys(_headings(), 0) | Counter(each.heading for each in found)
    if chosen in counts:
        found = [each for each in found if each.heading == chosen]
    elif not words:
        found = [each for each in found if each.own]
    return {
        "searching": bool(words),
        "chosen": chosen if chosen in counts else "",
        "one": HEADINGS[chosen].one if chosen in counts else "",
        "shelves": [
            {"key": key, "name": HEADINGS[key].many, "icon": HEADINGS[key].icon, "count": count}
            for key, count in counts.items()
            if count or not words or key == chosen
        ],
        "entries": found[:MOST_LISTED],
        "more": len(found[MOST_LISTED:]),
        "others": [*_elsewhere(view, words)][:MOST_LISTED] if words and not chosen else [],
    }


gm_tab(
    "library",
    gettext_lazy("Library"),
    order=60,
    icon="library-big",
    place="header",
    columns=("packs",),
)
panel("library", "library/library.html", slot="library", order=10, by=GM)
stylesheet("css/reference.css", by=GM)
