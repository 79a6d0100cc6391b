"""What `veillee inspect` prints. Its `kind` says which other fields it has."""

from campaign.board.maps.uvtt import Plan, is_uvtt, read_uvtt
from campaign.content.shelf import as_written
from campaign.library.importers.files import read_file
from campaign.library.importers.keying import Holdings
from campaign.library.importers.planning import plan_of
from campaign.table.models import Facts
from rules.packs import HEADER, RandomTable
from rules.table_links import Tables


def inspection(data: bytes, file_name: str) -> Facts:
    if is_uvtt(data, file_name):
        return _described(read_uvtt(data))
    reading = read_file(data, file_name)
    plan = plan_of(reading, Holdings())
    pack: Facts = dict(HEADER)
    tables = []
    for step in plan.steps:
        if isinstance(step.entry, RandomTable) and not reading.is_pack:
            tables.append(described_table(step.entry, plan.tables))
        else:
            pack.setdefault(step.kind, []).append(as_written(step.entry))
    found: Facts = {"kind": "tables", "tables": tables} if tables else {"kind": "pack"}
    if pack != HEADER:
        found["pack"] = pack | {"version": reading.document["version"]}
    return found | {"remarks": plan.left_out + plan.remarks, "encoding": reading.encoding}


def described_table(entry: RandomTable, tables: Tables) -> Facts:
    table = entry.model_dump(mode="json", exclude={"key"})
    return table | {"rows": [_row(row, tables) for row in table["rows"]]}


def _row(row: Facts, tables: Tables) -> Facts:
    """Its text as players get it, and apart from it what it hides."""
    shown, hidden = tables.split(row["text"])
    return row | {"text": shown} | ({"hidden": list(hidden)} if hidden else {})


def _described(plan: Plan) -> Facts:
    columns, rows = (int(n) if n.is_integer() else n for n in (plan.columns, plan.rows))
    return {
        "kind": "map",
        "columns": columns,
        "rows": rows,
        "walls": plan.walls,
        "doors": [door.ends for door in plan.doors],
        "lights": [{"x": light.x, "y": light.y} for light in plan.lights],
    }
