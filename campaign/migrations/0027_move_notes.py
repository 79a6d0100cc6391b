"""Each of the GM's notes becomes a scene of an adventure, and each showing a page of the notebook.

A note's part and a showing's page keep its id, so the journal still names them. An older export
goes through `upgrade_rows`, then through `bring_forward` once it is imported.
"""

import re
import uuid
from collections import defaultdict
from typing import Any

from django.db import migrations

Row = dict[str, Any]

FRONT_MATTER = re.compile(
    r"[\ufeff\s]*+(?P<rule>---|\+\+\+)[ \t]*+\r?\n(?P<body>.*?)^(?:(?P=rule)|\.\.\.)[ \t]*+\r?$",
    re.DOTALL | re.MULTILINE,
)
PROPERTY = re.compile(r"^[^:=\n]++[:=]", re.MULTILINE)
NOT_IN_A_FILE_NAME = re.compile(r"[^\w' -]+")


def upgrade_rows(rows: dict[str, list[Row]]) -> None:
    notes, showings = rows.pop("campaign.note", []), rows.pop("campaign.showing", [])
    if notes:
        language = rows["campaign.campaign"][0].get("demo_language", "")
        for name, made in _converted(notes, showings, language).items():
            rows.setdefault(f"campaign.{name}", []).extend(made)


def _converted(notes: list[Row], showings: list[Row], language: str) -> dict[str, list[Row]]:
    adventure = _like(notes[0], id=str(uuid.uuid4()), archived=False, title="Notes", level=1)
    parts: list[Row] = []
    for number, note in enumerate(notes, start=1):
        versions = _versions(note, language)
        # A file of its own, so that a secret left open hides nothing of the next note.
        file = f"{number:03} {NOT_IN_A_FILE_NAME.sub('', versions[0][0])[:60]}".strip() + ".md"
        for place, (title, text) in enumerate(versions):
            part = _like(note, adventure_id=adventure["id"], file=file, rank=len(parts), level=1)
            part |= {"title": title, "source": _source(title, _body(text))}
            parts.append(part | {"id": str(uuid.uuid4())} if place else part)
    by_id = {note["id"]: note for note in notes}
    pages = [_page(showing, by_id[showing["note_id"]]) for showing in showings]
    return {"adventure": [adventure], "part": parts, "page": pages}


def _like(row: Row, **values: Any) -> Row:
    kept = ("id", "archived", "created_at", "serial")
    return {name: row[name] for name in kept if name in row} | values


def _page(showing: Row, note: Row) -> Row:
    creature = showing["creature_id"]
    return _like(
        showing,
        archived=showing["archived"] or note["archived"],
        kind="handout",
        title=note["title"],
        text=note["text"],
        everyone=creature is None,
        readers=[str(creature)] if creature else [],
        part=note["id"],
    )


def _versions(note: Row, language: str) -> list[tuple[str, str]]:
    """Its title and its text in each language that it has, the campaign's first."""
    written = note["title"], note["text"]
    languages = [language, *sorted({it for each in written if type(each) is dict for it in each})]
    pairs = ((_in(note["title"], each), _in(note["text"], each)) for each in languages)
    return list(dict.fromkeys(pairs))


def _in(written: Any, language: str) -> str:
    if isinstance(written, str):
        return written
    return str(written.get(language) or written[min(written)])


def _source(title: str, body: str) -> str:
    return f"# {title}\n\n{body}"


def _body(text: str) -> str:
    """Properties are hidden only at the very top, where the title now is: they become a secret."""
    front = FRONT_MATTER.match(text)
    if front and PROPERTY.search(front["body"]):
        quoted = "".join(f"> {line}\n" for line in front["body"].splitlines())
        text = f"> [!secret]\n{quoted}\n{text[front.end() :].lstrip()}"
    return f"{text}\n\n"


def move_rows(apps: Any, _schema_editor: Any) -> None:
    def objects(name: str) -> Any:
        return apps.get_model("campaign", name).objects

    written_in = objects("Campaign").filter(pk__in=objects("Note").values("campaign_id"))
    for campaign_id, language in list(written_in.values_list("pk", "demo_language")):
        here = {"campaign_id": campaign_id}
        notes, showings = (list(objects(it).filter(**here).values()) for it in ("Note", "Showing"))
        for name, rows in _converted(notes, showings, language).items():
            made = objects(name).bulk_create(objects(name).model(**row, **here) for row in rows)
            for each, row in zip(made, rows, strict=True):
                each.created_at = row["created_at"]  # Creating a row has set it to now.
            objects(name).bulk_update(made, ["created_at"], batch_size=100)
        bring_forward(apps, **here)


def bring_forward(apps: Any, *, campaign_id: uuid.UUID) -> None:
    """Make the journal's changes name the new rows, so that its entries can still be undone."""
    entries, parts, pages, campaigns = (
        apps.get_model("campaign", name).objects for name in ("Entry", "Part", "Page", "Campaign")
    )
    here, former = {"campaign_id": campaign_id}, ("campaign.note", "campaign.showing")
    language = campaigns.values_list("demo_language", flat=True).get(pk=campaign_id)
    journal = entries.filter(**here).order_by("seq").values_list("pk", "changes").iterator()
    moves = {pk: changes for pk, changes in journal if any(it["model"] in former for it in changes)}
    is_taken_back = {
        each["id"]: each["fields"]["archived"][1]
        for changes in moves.values()
        for each in changes
        if each["model"] == "campaign.showing" and "archived" in each["fields"]
    }
    edits = _Edits(list(parts.filter(**here).values("id", "file", "title", "source")), language)
    for pk, part in pages.filter(**here, archived=True).values_list("pk", "part"):
        if is_taken_back.get(str(pk)) is False:
            edits.gone_with[str(part)].append(str(pk))
    for pk, changes in reversed(moves.items()):
        moved = [it for each in reversed(changes) for it in edits.moved(each)]
        entries.filter(pk=pk).update(changes=moved[::-1])


class _Edits:
    """Given the changes from the latest to the first, it knows each note's text at the time."""

    def __init__(self, parts: list[Row], language: str) -> None:
        self.language = language
        self.parts = {str(part["id"]): part for part in parts}
        # By note: the pages that their readers lost only because it was removed.
        self.gone_with: dict[str, list[str]] = defaultdict(list)
        self.files = defaultdict(list)
        for pk, part in self.parts.items():
            self.files[part["file"]].append(pk)

    def moved(self, change: Row) -> list[Row]:
        if change["model"] == "campaign.showing":
            return [change | {"model": "campaign.page"}]
        if change["model"] != "campaign.note" or change["id"] not in self.parts:
            return [change]
        part, fields = self.parts[change["id"]], change["fields"]
        if "archived" in fields:
            moved = change | {"model": "campaign.part", "fields": {"archived": fields["archived"]}}
            lost = self.gone_with.pop(change["id"], [])
            pages = [moved | {"model": "campaign.page", "id": pk} for pk in lost]
            return [*pages, *(moved | {"id": pk} for pk in self.files[part["file"]])]
        title, body = part["title"], part["source"].removeprefix(_source(part["title"], ""))
        if "title" in fields:
            title = _in(fields["title"][0], self.language)
        if "text" in fields:
            body = _body(_in(fields["text"][0], self.language))
        before = {"title": title, "source": _source(title, body)}
        pairs = {name: [was, part[name]] for name, was in before.items() if was != part[name]}
        part |= before
        return [{"model": "campaign.part", "id": change["id"], "fields": pairs}]


class Migration(migrations.Migration):
    dependencies = [("campaign", "0026_progress")]

    operations = [migrations.RunPython(move_rows)]
