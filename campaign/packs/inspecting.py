"""What `veillee inspect` prints. Its `kind` says which other fields it has."""

from campaign.board.maps.uvtt import Plan, is_uvtt, read_uvtt
from campaign.library.shelf import as_written
from campaign.packs.files import read_file
from campaign.packs.holdings import Holdings
from campaign.packs.planning import plan_of
from campaign.table.models import Facts
from rules.packs import HEADER


def inspection(data: bytes, file_name: str) -> Facts:
    if is_uvtt(data, file_name):
        return _described(read_uvtt(data))
    reading = read_file(data, file_name)
    plan = plan_of(reading, Holdings())
    if not reading.is_pack and "tables" in reading.document:
        tables = [step.entry.model_dump(mode="json", exclude={"key"}) for step in plan.steps]
        return {"kind": "tables", "tables": tables, "remarks": plan.remarks}
    pack: Facts = dict(HEADER)
    for step in plan.steps:
        pack.setdefault(step.kind, []).append(as_written(step.entry))
    return {"kind": "pack", "pack": pack, "remarks": plan.remarks}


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
