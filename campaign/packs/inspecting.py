"""What `veillee inspect` prints. Its `kind` says which other fields it has."""

from campaign.library.shelf import as_written
from campaign.packs.files import read_file
from campaign.packs.holdings import Holdings
from campaign.packs.planning import plan_of
from campaign.table.models import Facts
from rules.packs import HEADER


def inspection(data: bytes, file_name: str) -> Facts:
    reading = read_file(data, file_name)
    plan = plan_of(reading, Holdings())
    if not reading.is_pack and "tables" in reading.document:
        tables = [step.entry.model_dump(mode="json", exclude={"key"}) for step in plan.steps]
        return {"kind": "tables", "tables": tables, "remarks": plan.remarks}
    pack: Facts = dict(HEADER)
    for step in plan.steps:
        pack.setdefault(step.kind, []).append(as_written(step.entry))
    return {"kind": "pack", "pack": pack, "remarks": plan.remarks}
