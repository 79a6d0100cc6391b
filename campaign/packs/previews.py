"""A plan, as the GM reads it before importing."""

from collections import Counter

from django.utils.translation import gettext_lazy as _

from campaign.library.kinds import HEADINGS, heading_of
from campaign.packs.holdings import Holdings
from campaign.packs.planning import Plan, Step
from campaign.table.models import Facts
from campaign.table.wording import in_language
from rules.packs import RandomTable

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
    counts = Counter(step.fate for step in plan.steps)
    groups = []
    for fate, title in FATES.items():
        if steps := [step for step in plan.steps if step.fate == fate]:
            entries = [_shown(step, holdings) for step in steps[:MOST_LISTED]]
            more = len(steps[MOST_LISTED:])
            groups.append(
                {
                    "fate": fate,
                    "title": title,
                    "count": len(steps),
                    "entries": entries,
                    "more": more,
                }
            )
    return {
        "groups": groups,
        "changes": len(plan.steps) - counts["unchanged"],
        "is_alone": len(plan.steps) == 1,
        "remarks": plan.remarks[:MOST_LISTED],
    }


def _shown(step: Step, holdings: Holdings) -> Facts:
    name = in_language(step.entry.name)
    former = in_language(holdings.names(step.kind).get(step.entry.key, name))
    heading = heading_of(step.kind, {"kind": getattr(step.entry, "kind", None)})
    shown: Facts = {"name": name, "one": HEADINGS[heading].one}
    if former != name:
        shown["former"] = former
    if isinstance(step.entry, RandomTable):
        rows = step.entry.rows
        shown["count"], shown["more"] = len(rows), len(rows[FIRST_ROWS:])
        shown["rows"] = [
            {"text": in_language(row.text)[: LONGEST_ROW + 1], "weight": row.weight}
            for row in rows[:FIRST_ROWS]
        ]
    return shown
