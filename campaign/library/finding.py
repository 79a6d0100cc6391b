"""One search over the library, the notes, the table's creatures, the story and the rules."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from django.utils.translation import gettext as _

from campaign.content import shelf
from campaign.content.models import OwnContent
from campaign.library.kinds import HEADINGS, heading_of
from campaign.library.reference.contents import pages_for
from campaign.library.reference.readers import reader_of
from campaign.library.reference.searching import matches
from campaign.story.notebook.search import matching
from campaign.table.models import Facts
from campaign.table.searching import folded
from campaign.table.view import View
from campaign.table.wording import in_language
from rules.packs import KINDS

# The fields that hold words, and not keys or choices.
WORDED = {
    *("name", "text", "notes", "rule", "remedy", "symptoms", "aloud", "success", "failure"),
    *("steps", "milestone_text", "met", "unmet"),
}
MOST_RULES = 6


def entries(words: list[str]) -> list[Facts]:
    """Those that hold every word: by name first, then the GM's own, then in order."""
    listed = {
        (row.kind, row.key): _listed(row.kind, row.key, row.name, row.data.get("kind"), own=True)
        | {"words": _words_of(json.dumps(row.data)) if words else ""}
        for row in OwnContent.where()
    }
    for each in _built_in():
        kind, key = each["kind"], each["key"]
        if (kind, key) in listed:
            listed[kind, key]["changed"] = True
        else:
            shown = _listed(kind, key, each["name"], each["item_kind"], own=False)
            listed[kind, key] = shown | {"words": each["words"]}
    found = (each for each in listed.values() if all(word in each["words"] for word in words))
    return sorted(found, key=lambda each: _rank(each, words))


def _listed(kind: str, key: str, name: Facts, item_kind: str | None, *, own: bool) -> Facts:
    heading = heading_of(kind, {"kind": item_kind})
    return {"kind": kind, "key": key, "name": in_language(name), "own": own, "heading": heading} | {
        "one": HEADINGS[heading].one
    }


def _rank(listed: Facts, words: list[str]) -> tuple[int, bool, str]:
    name = folded(listed["name"])
    return -sum(word in name for word in words), not listed["own"], name


@lru_cache(maxsize=1)
def _built_in() -> list[Facts]:
    return [
        {
            "kind": kind,
            "key": key,
            "name": entry.name,
            "item_kind": getattr(entry, "kind", None),
            "words": folded("\n".join(_texts(shelf.as_written(entry)))),
        }
        for kind in KINDS
        for key, entry in shelf.built_in(kind).items()
    ]


@lru_cache(maxsize=256)
def _words_of(stored: str) -> str:
    return folded("\n".join(_texts(json.loads(stored))))


def _texts(value: object, *, worded: bool = False) -> Iterator[str]:
    if isinstance(value, str) and worded:
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _texts(each, worded=worded)
    elif isinstance(value, dict):
        for name, each in value.items():
            yield from _texts(each, worded=worded or name in WORDED)


def elsewhere(view: View, words: list[str]) -> list[Facts]:
    """What is not in the library, each with the way to open it."""

    def holds(*texts: str) -> bool:
        text = folded("\n".join(texts))
        return all(word in text for word in words)

    pages = matches(pages_for(reader_of(view)).values(), " ".join(words))[:MOST_RULES]
    scenes = (view["scenes"] or {}).get("all", ())
    return list(
        chain(
            (
                {"name": title, "one": _("Note"), "popup": f"part/note?id={note}"}
                for note, title in matching(view.seat, words)
            ),
            (
                {"name": each["name"], "one": _("Sheet"), "sheet": each["id"]}
                for each in view["sheets"]
                if holds(*_texts(each), each["concept"], each["gm_notes"])
            ),
            (
                {"name": each["name"], "one": _("The party’s bag"), "goto": "loot"}
                for each in view["bag"]
                if holds(*_texts(each))
            ),
            (
                {"name": each["title"], "one": _("Scene"), "goto": "story"}
                for each in scenes
                if holds(each["title"], *_texts(each))
            ),
            (
                {"name": each["text"], "one": _("Fact"), "goto": "story"}
                for each in view["story"]["facts"]
                if holds(each["text"])
            ),
            (
                {"name": page.title, "one": _("Rules"), "popup": f"part/rules?topic={page.topic}"}
                for page in (each.page for each in pages)
            ),
        )
    )
