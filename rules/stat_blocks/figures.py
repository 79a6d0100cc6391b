"""Single figures as people write them: hit points, armour class, lengths and dice."""

import re
from typing import NamedTuple

from rules.folding import folded

METRES = {"m": 1.0, "ft": 0.3, "squares": 1.5}  # A square is 5 feet, or 1.5 m.
UNITS = {
    "m": r"m|met(?:er|re)s?|mètres?",
    "ft": r"ft|feet|foot|pieds?|pi|'|′|’",
    "squares": r"sq|squares?|cases?|cells?",
}
UNIT = "|".join(rf"(?P<{name}>(?:{words})(?![a-z]))" for name, words in UNITS.items())
NUMBER = r"(?![0-9]+[.,][0-9]{3}\b)(?>[0-9]{1,9}(?:[.,][0-9]{1,20})?)"  # "1,000" is ambiguous.
DISTANCE = re.compile(rf"(?<![\w.+/-])(?<![0-9],)({NUMBER})(?! ?km)[ -]?(?:{UNIT})?(?!\w)")
DICE = r"[0-9]{0,3}[dD][0-9]{1,3}+(?: ?[-+] ?(?:[0-9]{0,3}[dD])?[0-9]{1,4}+){0,4}+"
TERM = re.compile(r"([-+]?)(?:([0-9]*)d([0-9]+)|([0-9]+))")
DASHES = str.maketrans("−–—", "---")
# As in "11 + the spell's level".
DEPENDS = r"(?! ?[+×] ?(?![0-9]*d[0-9])\w)"
HIT_POINTS = re.compile(
    rf"(?:{DICE} ?\((?P<mean>[0-9]{{1,4}})(?: ?(?:hp|pv))?\)|(?P<dice>{DICE})"
    rf"|(?:[0-9]{{1,4}} ?/ ?)?(?P<stated>[0-9]{{1,4}}+)(?![.,][0-9]|-[0-9]){DEPENDS})",
    re.IGNORECASE,
)
ARMOUR_CLASS = re.compile(rf"(?:-?[0-9]{{1,2}} ?\[)?([0-9]{{1,2}}+)(?![0-9]|[.,][0-9]){DEPENDS}")


class Distance(NamedTuple):
    number: float
    unit: str  # Empty where none is written.

    def metres(self, usual_unit: str) -> float:
        return round(self.number * METRES[self.unit or usual_unit], 2)


def hit_points_in(text: str) -> int | None:
    """As in "19 (3d8 + 6)" or "12/19". Dice alone give their mean."""
    if not (found := HIT_POINTS.match(text[:100].translate(DASHES))):
        return None
    hp = mean_of(found["dice"]) if found["dice"] else int(found["mean"] or found["stated"])
    return hp if hp > 0 else None


def armour_class_in(text: str) -> int | None:
    """The first, as in "12 (15 with mage armor)". In "6 [13]", the ascending one."""
    found = ARMOUR_CLASS.match(text)
    return int(found[1]) if found else None


def distance_in(text: str, unit: str = "") -> Distance | None:
    """The first that is not 0, as in "0 ft., fly 40 ft.". In "120' (40')", the one for a round."""
    text = re.sub(r"^[0-9]+ ?' ?\(([0-9]+ ?')\)", r"\1", folded(text[:200]))
    matches = DISTANCE.finditer(text)
    found = [Distance(float(m[1].replace(",", ".")), m.lastgroup or unit) for m in matches]
    return next((each for each in found if each.number), found[0]) if found else None


def metres_in(text: str) -> float | None:
    """A bare multiple of 5 is in feet, and any other bare number in metres."""
    found = distance_in(text)
    return found.metres("m" if found.number % 5 else "ft") if found else None


def formula_of(dice: str) -> str:
    """With its numbers added up, as in "1d6+2"."""
    terms = TERM.findall(dice.lower().replace(" ", ""))
    thrown = "".join(f"{sign or '+'}{n or 1}d{sides}" for sign, n, sides, _ in terms if sides)
    flat = sum(int(sign + number) for sign, _n, _sides, number in terms if number)
    return (f"{thrown}{flat:+}" if flat or not thrown else thrown).removeprefix("+")


def mean_of(dice: str) -> int:
    doubled = sum(
        int(f"{sign}1") * (int(n or 1) * (int(sides) + 1) if sides else 2 * int(number))
        for sign, n, sides, number in TERM.findall(dice.lower().replace(" ", ""))
    )
    return doubled // 2
