"""From `drowned_shores.json` to rows: stocks, a route, creatures, and scenes with their cues.

The file names rows as "@key". A cue that has "like" starts from one of the file's "routines".
"""

import json
from importlib.resources import files

from campaign.content import shelf
from campaign.content.rulebook import rulebook
from campaign.creatures.making import make_creature
from campaign.creatures.sheets.models import Item
from campaign.story.scenes.cues import CHOSEN, PARTY
from campaign.story.scenes.models import Scene
from campaign.table.models import Facts, GameRow
from campaign.table.play import Play
from campaign.table.wording import in_language
from campaign.world.journey.models import Leg
from rules.packs import CreatureSpec, RandomTable

Rows = dict[str, list[GameRow]]


def read_scenario() -> Facts:
    story, tables = (
        json.loads((files(__package__) / name).read_bytes())
        for name in ("drowned_shores.json", "tables.json")
    )
    return {**story, "tables": tables}


def item_values(written: Facts) -> Facts:
    """An item has one language: the demo's."""
    return written | {key: in_language(written[key]) for key in written.keys() & {"name", "text"}}


def named(rows: Rows, keys: list[str]) -> list[GameRow]:
    return [row for key in keys for row in rows[key.removeprefix("@")]]


def set_the_stage(play: Play, rows: Rows, script: Facts) -> None:
    book = rulebook()
    tables = (json.dumps(written) for written in script.get("tables", ()))
    shelf.store(play, "tables", map(RandomTable.model_validate_json, tables))
    for key, item in script.get("bag", {}).items():
        rows[key] = [play.create(Item, pile=Item.Pile.BAG, **item_values(item))]
    for rank, (key, leg) in enumerate(script.get("route", {}).items(), start=1):
        difficult = book.terrains[leg["terrain"]].difficult
        rows[key] = [play.create(Leg, rank=rank, difficult=difficult, **leg)]
    for key, written in script.get("creatures", {}).items():
        sheet = book.creatures[written["like"]].model_dump(mode="json") if "like" in written else {}
        sheet |= written["sheet"] | {"key": key}
        rows[key] = []
        for name in written["names"]:
            beast = CreatureSpec.model_validate_json(json.dumps(sheet | {"name": name}))
            rows[key].append(make_creature(play, beast))
            play.change(rows[key][-1], archived=True)  # Until a cue has it enter.


def write_scenes(play: Play, rows: Rows, script: Facts) -> None:
    for scene in script.get("scenes", ()):
        cues = [_cue(each, rows, script["routines"]) for each in scene["cues"]]
        notes = {language: "\n".join(lines) for language, lines in scene["notes"].items()}
        play.create(Scene, **scene | {"cues": cues, "notes": notes})


def _cue(written: Facts, rows: Rows, routines: Facts) -> Facts:
    cue = _step(written, rows, routines)
    cue["first"] = [_step(each, rows, routines) for each in cue.get("first", ())]
    for way in cue.keys() & {"enters", "exits"}:
        cue[way] = [[row._meta.label_lower, str(row.pk)] for row in named(rows, cue[way])]
    return cue


def _step(written: Facts, rows: Rows, routines: Facts) -> Facts:
    step: Facts = (routines[written["like"]] if "like" in written else {}) | written
    step.pop("like", None)
    return step | {"fields": {k: _value(v, rows) for k, v in step.get("fields", {}).items()}}


def _value(written: object, rows: Rows) -> object:
    if isinstance(written, str) and written.startswith("@") and written not in (PARTY, CHOSEN):
        return [str(row.pk) for row in named(rows, [written])]
    return written
