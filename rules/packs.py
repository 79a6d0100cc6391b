"""Game content as data: stable keys, a text per language, a closed vocabulary of effects."""

from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Key = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,59}$")]
Text = Annotated[dict[str, str], Field(min_length=1)]

Ability = Literal["str", "agi", "con", "int", "wil", "cha"]
Tone = Literal["ember", "cold", "bad", "good"]
LineKey = Literal["base", "plus", "plus_plus"]

# What a roll is and what it needs. The "attacked" tags are read on the target's statuses.
Tag = Literal[
    "roll", "attack", "against_source", "attacked_melee", "attacked_ranged",
    "sight", "hearing", "smell",
]  # fmt: skip
# "turn" loses the whole turn. "errands" are peaceful actions other than a status's remedy, and
# "betrayal" is a hostile act against the status's source.
Deed = Literal[
    "turn", "action", "hostility", "errands", "betrayal",
    "movement", "speech", "concentration", "breathing",
]  # fmt: skip


class Content(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")


class ModifyRolls(Content):
    effect: Literal["modify"]
    when: Tag
    value: int = 0
    edge: int = 0


class Forbid(Content):
    effect: Literal["forbid"]
    what: Deed


class Tick(Content):
    """Hit points lost at the start of each turn."""

    effect: Literal["tick"]
    amount: int


class Crawl(Content):
    effect: Literal["crawl"]


class Control(Content):
    """Its source acts for the creature."""

    effect: Literal["control"]


StatusEffect = Annotated[
    ModifyRolls | Forbid | Tick | Crawl | Control, Field(discriminator="effect")
]


class Degree(Content):
    key: Key
    name: Text
    effects: tuple[StatusEffect, ...]


class Status(Content):
    key: Key
    name: Text
    text: Text  # In plain words, for whoever has it.
    rule: Text | None = None  # For the reference, with its rulings marked.
    tone: Tone
    effects: tuple[StatusEffect, ...] = ()
    degrees: tuple[Degree, ...] = ()
    lasts: int | Literal["fight"] | None = None  # Unless its cause says otherwise.
    remedy: Text | None = None  # The action by which the creature ends it.
    cured_by_kit: bool = False


class IgnoreDefence(Content):
    effect: Literal["ignore_defence"]
    amount: int | Literal["all"]


class DoubleOnMetal(Content):
    effect: Literal["double_on_metal"]


class ExtraDamage(Content):
    effect: Literal["extra_damage"]
    amount: int


class GiveStatus(Content):
    effect: Literal["status"]
    status: Key
    turns: int | str | None = None  # A number, "fight", or a dice formula.
    ruling: Literal["status", "turns"] | None = None  # The part that the written rule leaves open.


class Kill(Content):
    effect: Literal["dead"]


class DestroyGear(Content):
    effect: Literal["gear_destroyed"]


Consequence = Annotated[GiveStatus | Kill | DestroyGear, Field(discriminator="effect")]
LineEffect = Annotated[
    IgnoreDefence | DoubleOnMetal | ExtraDamage | GiveStatus, Field(discriminator="effect")
]


class Line(Content):
    at_once: tuple[LineEffect, ...] = ()
    save_edge: int = 0
    unless_saved: Consequence | None = None


class DamageType(Content):
    key: Key
    name: Text
    rule: Text  # What the lines leave unsaid, with its rulings marked.
    save: Ability | None = None
    save_is_ruling: bool = False  # The written rule names a save, but not its ability.
    base: Line
    plus: Line
    plus_plus: Line


class NightEvent(Content):
    key: Key
    name: Text
    weight: Annotated[int, Field(ge=1, le=100)]
    aloud: Text
    notes: Text


class Pack(Content):
    version: Literal[1]
    statuses: tuple[Status, ...] = ()
    duel_status: Key | None = None  # What the loser of a psychic duel gets.
    damage_types: tuple[DamageType, ...] = ()
    night_events: tuple[NightEvent, ...] = ()


@cache
def built_in_pack() -> Pack:
    return Pack.model_validate_json(files("rules").joinpath("data/core.json").read_bytes())
