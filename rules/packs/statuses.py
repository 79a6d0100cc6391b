"""Statuses, and the damage types that give them."""

from typing import Annotated, Literal

from pydantic import Field

from rules.packs.base import (
    Ability,
    Content,
    Count,
    Edge,
    Entry,
    Few,
    Name,
    Positive,
    Prose,
    Remark,
    Small,
    StatusKey,
    Turns,
)

Tone = Literal["ember", "cold", "bad", "good"]
Icon = Literal[
    "flame", "flask", "drop", "snowflake", "bolt", "bubbles", "spiral",
    "sleep", "anchor", "chain", "heart", "mouth", "eye", "nose",
    "ear", "question", "ghost", "fallen", "alarm", "flag", "apart",
    "skull", "shield", "moon", "hourglass", "up", "down", "spark",
]  # fmt: skip
LineKey = Literal["base", "plus", "plus_plus"]
# The rule that gives it: a lost psychic duel, a fall, or a lack of air.
Role = Literal["duel", "fall", "airless"]

# What a roll is and what it needs. The "attacked" tags are read on the target's statuses.
Tag = Literal[
    "roll", "attack", "against_source", "attacked_melee", "attacked_ranged",
    "sight", "hearing", "smell",
]  # fmt: skip
# "turn" loses the whole turn. "errands" are peaceful actions other than a status's remedy, and
# "betrayal" is a hostile act against the status's source. "approach" is a move towards it.
Deed = Literal[
    "turn", "action", "hostility", "errands", "betrayal",
    "movement", "approach", "speech", "concentration", "breathing",
]  # fmt: skip


class ModifyRolls(Content):
    effect: Literal["modify"]
    when: Tag
    value: Small = 0
    edge: Edge = 0


class Forbid(Content):
    effect: Literal["forbid"]
    what: Deed


class Tick(Content):
    """Hit points lost at the start of each turn."""

    effect: Literal["tick"]
    amount: Count


class Crawl(Content):
    effect: Literal["crawl"]


class Control(Content):
    """Its source acts for the creature."""

    effect: Literal["control"]


StatusEffect = Annotated[
    ModifyRolls | Forbid | Tick | Crawl | Control, Field(discriminator="effect")
]


HINDRANCE_ICONS: dict[Deed, Icon] = {
    "turn": "hourglass",
    "action": "chain",
    "hostility": "flag",
    "errands": "alarm",
    "betrayal": "heart",
    "movement": "anchor",
    "approach": "ghost",
    "speech": "mouth",
    "concentration": "question",
    "breathing": "bubbles",
}


def _icon_for(effect: StatusEffect) -> Icon:
    match effect:
        case ModifyRolls():
            helps_roller = (effect.edge or effect.value) > 0
            return "up" if helps_roller != effect.when.startswith("attacked") else "down"
        case Forbid():
            return HINDRANCE_ICONS[effect.what]
        case Tick():
            return "drop"
        case Crawl():
            return "fallen"
        case Control():
            return "heart"


class Degree(Entry):
    effects: Annotated[tuple[StatusEffect, ...], Few] = ()


class Status(Entry):
    name: Name
    text: Prose = ""  # In plain words, for whoever has it.
    effects: Annotated[tuple[StatusEffect, ...], Few] = ()
    lasts: Turns | None = None  # Unless its cause says otherwise.
    tone: Tone = "cold"
    icon: Icon | None = None
    remedy: Remark = ""  # The action by which the creature ends it.
    cured_by_kit: bool = False
    degrees: Annotated[tuple[Degree, ...], Few] = ()
    rule: Prose = ""  # For the reference, with its rulings marked.
    smothers: bool = False  # Where it stops the breath, death follows the drop to 0 hit points.
    role: Role | None = None

    @property
    def shown_icon(self) -> Icon:
        """With none chosen, one that suits its first effect."""
        return self.icon or (_icon_for(self.effects[0]) if self.effects else "spark")


class IgnoreDefence(Content):
    effect: Literal["ignore_defence"]
    amount: Positive | Literal["all"] = "all"


class DoubleOnMetal(Content):
    effect: Literal["double_on_metal"]


class ExtraDamage(Content):
    effect: Literal["extra_damage"]
    amount: Positive


class GiveStatus(Content):
    effect: Literal["status"]
    status: StatusKey
    turns: Turns | None = None
    ruling: Literal["status", "turns"] | None = None  # The part that the written rule leaves open.


class Kill(Content):
    effect: Literal["dead"]


class DestroyGear(Content):
    effect: Literal["gear_destroyed"]


Consequence = Annotated[GiveStatus | Kill | DestroyGear, Field(discriminator="effect")]
LineEffect = Annotated[
    GiveStatus | ExtraDamage | IgnoreDefence | DoubleOnMetal, Field(discriminator="effect")
]


class Line(Content):
    at_once: Annotated[tuple[LineEffect, ...], Few] = ()
    unless_saved: Consequence | None = None
    save_edge: Edge = 0


class DamageType(Entry):
    name: Name
    save: Ability | None = None
    base: Line = Line()
    plus: Line = Line()
    plus_plus: Line = Line()
    rule: Prose = ""  # What the lines leave unsaid, with its rulings marked.
    save_is_ruling: bool = False  # The written rule names a save, but not its ability.
