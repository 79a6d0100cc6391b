"""An entry as the table would meet it, before it is saved."""

from collections.abc import Iterator
from dataclasses import replace

from django.template.loader import render_to_string

from campaign.content.random_tables.preview import sample
from campaign.content.shelf import as_written
from campaign.library.editor.drawing import Widgets
from campaign.library.reference.contents import pages_for
from campaign.library.reference.pages import Page
from campaign.library.reference.readers import reader_of
from campaign.table.models import Facts
from campaign.table.view import View
from campaign.table.wording import in_language
from rules.packs import Entry, RandomTable

TOPICS = {"statuses": "status", "damage_types": "type", "night_events": "event"}
SHOWN_APART = ("name", "text", "pitch", "rows")


def preview_of(view: View, widgets: Widgets, kind: str, entry: Entry) -> str:
    page = _page(view, kind, entry)
    shown: Facts = {
        "kind": kind,
        "name": in_language(entry.name),
        "text": in_language(getattr(entry, "text", "") or getattr(entry, "pitch", "")),
        "tone": getattr(entry, "tone", ""),
        "icon": getattr(entry, "shown_icon", ""),
        "aloud": in_language(getattr(entry, "aloud", "")),
        "ways": [
            (in_language(way.name), widgets.abilities.get(way.ability, ""))
            for way in getattr(entry, "ways", ())
        ],
        "page": page,
    }
    if isinstance(entry, RandomTable):
        shown |= {"rows": len(entry.rows), "sample": sample(entry)}
    written = {k: v for k, v in as_written(entry).items() if k not in SHOWN_APART}
    shown["figures"] = [] if page else list(_figures(widgets.group(type(entry), written)))
    return render_to_string("library/preview.html", shown)


def _page(view: View, kind: str, entry: Entry) -> Page | None:
    """The one that it would have in the rules reference."""
    if kind not in TOPICS:
        return None
    reader = reader_of(view)
    book = replace(reader.book, **{kind: getattr(reader.book, kind) | {entry.key: entry}})
    return pages_for(replace(reader, book=book)).get(f"{TOPICS[kind]}-{entry.key}")


def _figures(group: Facts) -> Iterator[tuple[str, str]]:
    for widget in (*group["usual"], *group["seldom"]):
        is_telling = widget["in_use"] or (widget["form"] == "number" and widget in group["usual"])
        if is_telling and widget["label"] and (words := _words(widget)) not in ("", "0"):
            yield widget["label"], words


def _words(widget: Facts) -> str:
    match widget["form"]:
        case "switch":
            return "✓" if widget["value"] else "✕"
        case "select":
            rank = widget.get("rank") or {"value": "0"}
            return str(widget["words"]) + ("" if rank["value"] == "0" else f" {rank['words']}")
        case "modifiers":
            return " · ".join(
                f"{part['label']}\u00a0{part['value']}"
                for part in widget["parts"]
                if part["value"] != ""
            )
        case "list":
            return "\n".join(map(_words, widget["items"]))
        case "group":
            parts = (*widget["group"]["usual"], *widget["group"]["seldom"])
            return " · ".join(_briefly(each) for each in parts if each["in_use"] and each["label"])
    return str(widget["value"])


def _briefly(widget: Facts) -> str:
    is_bare = widget["form"] in ("number", "switch")
    return f"{widget['label'].lower()}\u00a0{_words(widget)}" if is_bare else _words(widget)
