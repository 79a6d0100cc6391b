"""Game content as data: stable keys, a text per language, a closed vocabulary of effects."""

from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Key = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,59}$")]
Text = Annotated[dict[str, str], Field(min_length=1)]

# What a roll is and what it needs. The "attacked" tags are read on the target's statuses.
Tag = Literal["roll", "attack", "sight", "hearing", "smell", "attacked_melee", "attacked_ranged"]
Deed = Literal["action", "hostility"]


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


class Status(Content):
    key: Key
    name: Text
    text: Text
    tone: Literal["ember", "cold", "bad", "good"]
    effects: tuple[Annotated[ModifyRolls | Forbid, Field(discriminator="effect")], ...] = ()


class NightEvent(Content):
    key: Key
    name: Text
    weight: Annotated[int, Field(ge=1, le=100)]
    aloud: Text
    notes: Text


class Pack(Content):
    version: Literal[1]
    statuses: tuple[Status, ...] = ()
    night_events: tuple[NightEvent, ...] = ()


@cache
def built_in_pack() -> Pack:
    return Pack.model_validate_json(files("rules").joinpath("data/core.json").read_bytes())
