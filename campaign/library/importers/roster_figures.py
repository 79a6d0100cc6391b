"""A bestiary's figures in other games' terms: scores, feet and armour class.

A bare number is judged with all the others of its file, since "6" may be a score or a modifier.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import mean, median

from django.utils.translation import gettext as _

from campaign.content.files.errors import listed
from campaign.table.models import Facts
from rules.cores import core_of
from rules.options import Options
from rules.packs import CreatureSpec
from rules.stat_blocks.figures import UNIT, Distance, distance_in
from rules.stat_blocks.printed import CAIRN_ABILITIES

D20 = core_of(Options(core="d20"))
HIGHEST_USUAL_MODIFIER = 5
DISTANCES = ("speed", "darkvision")


@dataclass(frozen=True)
class Ability:
    number: int
    is_score: bool | None  # None where only the file's other numbers can tell.


def ability(cell: str, is_score: bool | None = None) -> Ability | str:
    """As in "14", "+2" or "14 (+2)". `is_score` is what its heading says of a bare number."""
    written = re.sub("[−–]", "-", "".join(cell.split()))
    found = re.fullmatch(r"([-+])?([0-9]{1,9})(?:[.,]0{1,2})?(?:\(([-+])?[0-9]{1,2}\))?", written)
    if not found:
        return cell
    is_score = False if found[1] else True if written.endswith(")") else is_score
    return Ability(int(f"{found[1] or ''}{found[2]}"), is_score)


def distance(cell: str, unit: str = "") -> Distance | str:
    return distance_in(cell, unit) or cell


def unit_in(heading: str) -> str:
    found = re.search(rf"\b(?:{UNIT})$", heading)
    return str(found.lastgroup) if found else ""


def convert(creatures: Sequence[Facts]) -> Iterator[str]:
    """Puts each figure in the pack's terms, and says what was converted."""
    if without := [each["name"] for each in creatures if "name" in each and "hp" not in each]:
        cause = _("With no hit points given, these get %(hp)d: %(names)s.")
        yield cause % {"hp": CreatureSpec.model_fields["hp"].default, "names": listed(without)}
    has_scores = _convert_abilities(creatures)
    if has_scores:
        yield _("Abilities were read as scores: 10 or 11 gives +0, and 14 gives +2.")
    _sort_armours(creatures, has_scores=has_scores)
    classes = [each for each in creatures if "armour_class" in each]
    has_figures = any("modifiers" in each or "defence" in each for each in creatures)
    yield from _convert_distances(creatures, is_own=has_figures and not (has_scores or classes))


def _convert_abilities(creatures: Sequence[Facts]) -> bool:
    sheets = [each["modifiers"] for each in creatures if "modifiers" in each]
    cells = [cell for sheet in sheets for cell in sheet.values() if isinstance(cell, Ability)]
    bare = [cell.number for cell in cells if cell.is_score is None] or [0]
    is_signed = any(cell.is_score is False for cell in cells)
    bare_are_scores = max(bare) > 10 or (mean(bare) > HIGHEST_USUAL_MODIFIER and not is_signed)
    any_score = False
    for sheet in sheets:
        for key, cell in sheet.items():
            if isinstance(cell, Ability):
                is_score = bare_are_scores if cell.is_score is None else cell.is_score
                sheet[key] = _modifier(cell.number) if is_score else cell.number
                any_score |= is_score
    return any_score


def _modifier(score: int) -> int | str:
    """A percentage is no score. It stays as text, for the check to name."""
    return D20.modifier(score) if score <= D20.ability_range[1] else str(score)


def _sort_armours(creatures: Sequence[Facts], *, has_scores: bool) -> None:
    """A column headed "Armor" gives a defence, or an armour class if it is mostly 10 or more.

    Another game's attacks count their ability already.
    """
    numbers = [each["armour"] for each in creatures if isinstance(each.get("armour"), int)]
    field = "armour_class" if median(numbers or [0]) >= D20.bare_goal else "defence"
    for creature in creatures:
        armour = creature.pop("armour", None)
        has_class = "armour_class" in creature or (field == "armour_class" and armour is not None)
        is_cairn = has_scores and creature.get("modifiers", {}).keys() <= {*CAIRN_ABILITIES}
        creature["block"].is_cairn = is_cairn and not has_class and "defence" not in creature
        for attack in (
            creature.get("gear", {}).values() if has_class or creature["block"].is_cairn else ()
        ):
            attack["whole_damage"] = True
            attack.update({"to_hit": attack.pop("bonus")} if "bonus" in attack else {})
        if isinstance(armour, int) and not creature.keys() & {"armour_class", "defence"}:
            creature[field] = armour
        elif isinstance(armour, str):
            creature["notes"] = f"{creature.get('notes', '')}\n{armour}".strip()


def _convert_distances(creatures: Sequence[Facts], *, is_own: bool) -> Iterator[str]:
    """`is_own` says that the file's other figures are in Veillée's terms."""
    cells = [
        (each, name, each[name])
        for each in creatures
        for name in DISTANCES
        if isinstance(each.get(name), Distance)
    ]
    units = {cell.unit for _each, _name, cell in cells} - {""}
    bare = [cell.number for _each, _name, cell in cells if not cell.unit]
    look_like_feet = max(bare, default=0) >= 20 and not any(number % 5 for number in bare)
    usual = "ft" if "ft" in units or (look_like_feet and not is_own and "m" not in units) else "m"
    for creature, name, cell in cells:
        metres = cell.metres(usual)
        creature[name] = metres if name == "speed" else round(metres)
    if usual == "ft":
        yield _("Distances were read as feet: 5 feet make 1.5 m. For metres, write “m” after them.")
    elif look_like_feet:
        yield _("Distances were read as metres. For feet, write “ft” after them.")
