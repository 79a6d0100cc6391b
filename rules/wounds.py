"""Lost hit points that carry a severity."""

from collections.abc import Mapping

from rules.packs import Severity

LIGHTEST_FIRST: tuple[Severity, ...] = ("scratch", "concussion", "wound", "lesion")

Wounds = Mapping[Severity, int]


def still_open(wounds: Wounds, lost: int) -> dict[Severity, int]:
    """With only `lost` points missing: untagged ones were healed first, then the lightest."""
    kept = {}
    for severity in reversed(LIGHTEST_FIRST):
        kept[severity] = max(0, min(wounds.get(severity, 0), lost))
        lost -= kept[severity]
    return kept


def wound_modifier(wounds: Wounds, hp: int, maximum: int) -> int:
    worst = max((rank for rank, each in enumerate(LIGHTEST_FIRST) if wounds.get(each)), default=0)
    return max(worst, int(hp * 2 <= maximum))
