"""A plan, as the GM reads it before importing."""

from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.models import ABILITY_LABELS
from campaign.library.importers.keying import Holdings
from campaign.library.importers.planning import Plan, PlannedEntry
from campaign.library.kinds import HEADINGS, heading_of
from campaign.table.models import Facts
from campaign.table.wording import distance_words, in_language, signed
from rules.packs import CreatureSpec, ItemSpec, RandomTable, TableRow

MOST_LISTED = 200
FIRST_ROWS = 20
LONGEST_ROW = 200
FATES = {
    "replaces_own": _("Replaces yours"),
    "replaces_built_in": _("Replaces built-in content"),
    "added": _("Adds"),
    "unchanged": _("Leaves unchanged"),
}


def preview_of(plan: Plan, holdings: Holdings) -> Facts:
    groups = []
    for fate, title in FATES.items():
        if steps := [step for step in plan.steps if step.fate == fate]:
            entries = [_shown(step, plan, holdings) for step in steps[:MOST_LISTED]]
            counts = {"count": len(steps), "more": len(steps[MOST_LISTED:])}
            groups.append({"fate": fate, "title": title, "entries": entries, **counts})
    return {
        "groups": groups,
        "changes": sum(step.fate != "unchanged" for step in plan.steps),
        "is_alone": len(plan.steps) == 1,
        "remarks": plan.remarks[:MOST_LISTED],
        "left_out": plan.left_out[:MOST_LISTED],
        "more_left_out": len(plan.left_out[MOST_LISTED:]),
    }


def _shown(step: PlannedEntry, plan: Plan, holdings: Holdings) -> Facts:
    name = in_language(step.entry.name)
    former = in_language(holdings.names(step.kind).get(step.entry.key, name))
    heading = heading_of(step.kind, {"kind": getattr(step.entry, "kind", None)})
    shown: Facts = {"name": name, "one": HEADINGS[heading].one}
    if former != name:
        shown["former"] = former
    if isinstance(step.entry, RandomTable):
        rows = step.entry.rows
        shown["count"], shown["more"] = len(rows), len(rows[FIRST_ROWS:])
        shown["rows"] = [_row(row, plan) for row in rows[:FIRST_ROWS]]
    elif isinstance(step.entry, CreatureSpec):
        shown["figures"] = " · ".join(_figures(step.entry))
    elif isinstance(step.entry, ItemSpec):
        shown["figures"] = _gear_figures(step.entry)
    return shown


def _row(row: TableRow, plan: Plan) -> Facts:
    text, hidden = plan.tables.split(in_language(row.text))
    cut = slice(LONGEST_ROW + 1)
    return {"text": text[cut], "hidden": " · ".join(hidden)[cut], "weight": row.weight}


def _figures(creature: CreatureSpec) -> Iterator[str]:
    yield gettext("%d HP") % creature.hp
    yield gettext("defence %(defence)d") % {"defence": creature.defence}
    yield gettext("speed %(speed)s") % {"speed": distance_words(creature.speed)}
    for key, modifier in creature.modifiers.items():
        yield f"{ABILITY_LABELS[key]}\u00a0{signed(modifier)}"
    for item in creature.gear:
        yield f"{in_language(item.name)} {_gear_figures(item)}".strip()


def _gear_figures(item: ItemSpec) -> str:
    count = f"×\u00a0{item.quantity}" if item.quantity != 1 else ""
    return ", ".join(filter(None, (count, signed(item.bonus) if item.bonus else "", item.dice)))
