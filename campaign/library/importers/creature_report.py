"""What `veillee inspect` prints of creatures: their figures as they would play on d20."""

from typing import Any, TypedDict

from campaign.content.files.errors import UnreadableError
from campaign.content.stat_blocks import unplayed_words, writer_for
from campaign.library.importers.findings import Reading
from campaign.library.importers.keying import Holdings, with_block
from campaign.library.importers.planning import plan_of
from campaign.table.models import Facts
from rules.attacks import USUAL_ABILITY
from rules.stat_blocks.printed import ABILITIES, StatBlock, modifier_of


class ReportedAttack(TypedDict):
    name: str
    to_hit: int | None
    damage: str | None


class ReportedCreature(TypedDict):
    name: str | None
    hp: int | None
    armour_class: int | None
    speed: float | None
    modifiers: dict[str, int | None]
    attacks: list[ReportedAttack]


def creatures_report(reading: Reading) -> Facts:
    try:
        plan = plan_of(reading, Holdings(kit="fantasy"))
        remarks = [*plan.left_out, *plan.remarks]
    except UnreadableError as error:
        if not reading.creatures:
            raise
        remarks = [*map(str, reading.left_out)] or error.mistakes
    blocks = (entry["block"] for entry in reading.creatures)
    remarks += [f"{block.name}: {unplayed_words(block)}" for block in blocks if block.unplayed]
    creatures = [reported(entry["block"], entry) for entry in reading.creatures]
    return {"kind": "creatures", "creatures": creatures, "remarks": remarks}


def reported(block: StatBlock, own: Facts | None = None) -> ReportedCreature:
    """`own` has the figures of a spreadsheet's row. One that is not given is None."""
    entry = with_block({**(own or {}), "block": block}, writer_for(lambda _kind: {}))
    given = {key: _number(each) for key, each in entry.get("modifiers", {}).items()}
    given |= {key: modifier_of(score) for key, score in entry.get("scores", {}).items()}
    armour_class, defence = _number(entry.get("armour_class")), _number(entry.get("defence"))
    if armour_class is None and defence is not None and not block.is_cairn:
        armour_class = 10 + (given.get("agi") or 0) + defence
    speed = _number(entry.get("speed"))
    # A weapon that is also thrown has a second item, whose name is in two languages.
    weapons = [it for it in entry.get("gear", ()) if it["kind"] in USUAL_ABILITY]
    return ReportedCreature(
        name=entry.get("name") or None,
        hp=_number(entry.get("hp")),
        armour_class=armour_class,
        speed=speed if speed is None or speed % 1 else int(speed),
        modifiers={key: given.get(key) for key in ABILITIES},
        attacks=[_attack(it, given) for it in weapons if isinstance(it["name"], str)],
    )


def _attack(item: Facts, modifiers: Facts) -> ReportedAttack:
    to_hit, dice = _number(item.get("to_hit")), item.get("dice")
    if not item.get("whole_damage"):  # In Veillée's own terms, its ability is added to both.
        ability = modifiers.get(USUAL_ABILITY[item["kind"]]) or 0
        to_hit = ability + (_number(item.get("bonus")) or 0)
        dice = f"{dice}{ability:+}" if dice and ability else dice
    damage = "+".join(each for each in (dice, item.get("extra_dice")) if each and each != "0")
    return ReportedAttack(name=item["name"], to_hit=to_hit, damage=damage or None)


def _number(value: Any) -> Any:
    return value if isinstance(value, int | float) else None
