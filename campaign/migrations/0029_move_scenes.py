"""The demo's prepared scenes become an adventure, with what has been read and played of it.

A scene's part keeps its id. The rows that record its progress have ids made from that one, so the
journal's changes can name them without seeing them. The creatures and items that its cues name go
into the library, where its steps find them. An older export goes through `upgrade_rows`.
"""

import hashlib
import re
import uuid
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import migrations

from campaign.migrations._scenes_as_text import Paragraph, Row, Writer, plain_name

Rows = dict[str, list[Row]]  # By the label of their model.

READ = (
    *("campaign.scene", "campaign.creature", "campaign.item", "campaign.leg", "campaign.part"),
    *("campaign.owncontent", "campaign.tableoptions"),
    *("combat.encounter", "combat.loot", "combat.find"),
)
ABILITIES = {
    "str": "strength",
    "agi": "agility",
    "con": "constitution",
    "int": "intelligence",
    "wil": "willpower",
    "cha": "charisma",
}
ITEM_FIELDS = ("name", "kind", "bonus", "dice", "damage_types", "metal", "text")
CREATURE_FIELDS = ("sense", "blindsight", "boss", "psychic")
BUILT_IN_KINDS = ("food", "kit", "decoy")


def upgrade_rows(rows: Rows) -> None:
    for entry in rows.get("campaign.entry", ()):
        entry["changes"] = _moved(entry["changes"])
    if rows.get("campaign.scene"):
        for label, made in _converted(rows["campaign.campaign"][0], rows).items():
            rows.setdefault(label, []).extend(made)
    rows.pop("campaign.scene", None)


def _converted(campaign: Row, rows: Rows) -> Rows:
    by_id = {str(row["id"]): row for label in READ for row in rows.get(label, ())}
    finds = defaultdict(list)
    for find in rows.get("combat.find", ()):
        finds[str(find["loot_id"])].append(by_id[str(find["item_id"])])
    writer = Writer(campaign["demo_language"] or "en", by_id, finds)
    scenes = [each for each in rows["campaign.scene"] if not each["archived"]]
    first = rows["campaign.scene"][0]
    adventure = _row(first, "adventure", title=campaign["name"], level=3)
    made: Rows = defaultdict(list, {"campaign.adventure": [adventure]})

    def add_part(row: Row, level: int, title: str, source: str) -> Row:
        row |= {"adventure_id": adventure["id"], "rank": len(made["campaign.part"])}
        row |= {"level": level, "title": title, "source": f"{source}\n\n", "is_bare": level < 3}
        row["salt"] = row["id"][-12:]
        made["campaign.part"].append(row)
        return row

    for before, scene in zip([None, *scenes], scenes, strict=False):
        if before is None or before["day"] != scene["day"]:
            day = f"{writer.word('Day')} {scene['day']}"
            add_part(_row(scene, "day"), 2, day, f"## {day}")
        paragraphs = list(writer.paragraphs(scene))
        source = "\n\n".join(each.text for each in paragraphs)
        row = _row(scene, "", id=str(scene["id"]))
        part = add_part(row, 3, writer.text(scene["title"]), source)
        for label, progress in _progress(scene, part, paragraphs):
            made[label].append(progress)
    made["campaign.owncontent"] = _library(first, writer, rows)
    kinds = {each["kind"] for each in made["campaign.owncontent"]}
    adventure["library_keys"] = {
        kind: [each["key"] for each in made["campaign.owncontent"] if each["kind"] == kind]
        for kind in sorted(kinds)
    }
    return made


def _id(scene_id: Any, role: str | int) -> str:
    return str(uuid.uuid5(uuid.UUID(str(scene_id)), str(role)))


def _row(scene: Row, role: str | int, /, **values: Any) -> Row:
    kept: Row = {name: scene[name] for name in ("created_at", "serial") if name in scene}
    return {"id": _id(scene["id"], role), "archived": False, **kept, **values}


def _progress(scene: Row, part: Row, paragraphs: list[Paragraph]) -> Iterator[tuple[str, Row]]:
    """What is not played yet is an archived row, which an older entry may name."""
    for text, role, button in paragraphs:
        block = _block_id(part, text)
        place = {"part": part["id"], "block": block}
        shown = {"everyone": True, "archived": not scene["read"], "scene": part["id"], **place}
        if role == "heading":
            yield "campaign.page", _row(scene, "title", kind="title", title=scene["title"], **shown)
            done = {"kind": "scene", "archived": not scene["done"], **place}
            yield "campaign.buttonuse", _row(scene, "done", **done)
        elif role == "aloud":
            page = _row(scene, "aloud", kind="passage", text=scene["aloud"], **shown)
            yield "campaign.page", page
        elif role != "note":
            played = {"kind": button, "archived": role not in scene["played"], **place}
            yield "campaign.buttonuse", _row(scene, role, **played)


def _block_id(part: Row, text: str) -> str:
    """A digest of its text, less the mark of a heading or a quote."""
    salted = f"{part['salt']} 1 {text.lstrip('#> ')}"
    return hashlib.blake2s(salted.encode(), digest_size=6).hexdigest()


def _library(scene: Row, writer: Writer, rows: Rows) -> list[Row]:
    core = next((each["core"] for each in rows.get("campaign.tableoptions", ())), "")
    items = (each for each in writer.items if each["kind"] not in BUILT_IN_KINDS)
    entries = [
        *(("creatures", _creature(each, rows["campaign.item"], core)) for each in writer.creatures),
        *(("items", _item(each)) for each in items),
    ]
    own = [each for each in rows.get("campaign.owncontent", ()) if not each["archived"]]
    taken = {(each["kind"], writer.text(each["name"])) for each in own}
    made: list[Row] = []
    for kind, entry in entries:
        if (kind, entry["name"]) not in taken:
            taken.add((kind, entry["name"]))
            key = f"drowned_shores_{len(made) + 1}"
            values = {"kind": kind, "key": key, "name": entry["name"], "data": entry | {"key": key}}
            made.append(_row(scene, key, **values))
    return made


def _creature(row: Row, items: list[Row], core: str) -> Row:
    def modifier(value: int) -> int:
        return {"d20": (value - 10) // 2, "2d6": value - 2}.get(core, value)

    gear = (it for it in items if str(it["creature_id"]) == str(row["id"]) and not it["archived"])
    return {
        "name": plain_name(re.sub(r" \d+$", "", row["name"])) or "?",
        "hp": max(1, row["hp_max"]),
        "defence": max(0, row["own_defence"]),
        "modifiers": {key: modifier(row[field]) for key, field in ABILITIES.items()},
        "notes": row["gm_notes"],
        "gear": [_item(each) for each in gear][:30],
        **{name: row[name] for name in CREATURE_FIELDS},
    }


def _item(row: Row) -> Row:
    values = {name: row[name] for name in ITEM_FIELDS if row[name]}
    return values | {"name": plain_name(row["name"]) or "?"}


def _moved(changes: list[Row]) -> list[Row]:
    return [new for change in changes for new in _moved_change(change)]


def _moved_change(change: Row) -> Iterator[Row]:
    def flipped(model: str, role: str | int, was: bool) -> Row:
        fields = {"archived": [not was, was]}
        return {"model": f"campaign.{model}", "id": _id(change["id"], role), "fields": fields}

    if change["model"] != "campaign.scene":
        yield change
        return
    fields = change["fields"]
    if "read" in fields:
        yield from (flipped("page", role, fields["read"][0]) for role in ("title", "aloud"))
    if "done" in fields:
        yield flipped("buttonuse", "done", fields["done"][0])
    before, after = map(set, fields.get("played", ((), ())))
    yield from (flipped("buttonuse", cue, cue in before) for cue in sorted(before ^ after))


def move_rows(apps: Any, _schema_editor: Any) -> None:
    def objects(label: str) -> Any:
        return apps.get_model(label).objects

    with_scenes = objects("campaign.scene").values("campaign_id")
    for campaign in list(objects("campaign.campaign").filter(pk__in=with_scenes).values()):
        here = {"campaign_id": campaign["id"]}
        stored = {label: list(objects(label).filter(**here).values()) for label in READ}
        for label, rows in _converted(campaign, stored).items():
            made = objects(label).bulk_create(objects(label).model(**it, **here) for it in rows)
            for each, row in zip(made, rows, strict=True):
                each.created_at = row["created_at"]  # Creating a row has set it to now.
            objects(label).bulk_update(made, ["created_at"], batch_size=100)
        journal = objects("campaign.entry").filter(**here)
        changed = journal.values_list("pk", "changes").iterator()
        for pk, changes in [(pk, _moved(was)) for pk, was in changed if _moved(was) != was]:
            journal.filter(pk=pk).update(changes=changes)


class Migration(migrations.Migration):
    dependencies = [("campaign", "0028_drop_notes"), ("combat", "0006_first_moment")]

    operations = [migrations.RunPython(move_rows)]
