"""Items and spells."""

from typing import Annotated, Literal

from pydantic import Field

from rules.packs.base import (
    Ability,
    Content,
    Count,
    Duration,
    Entry,
    Few,
    Formula,
    Key,
    Name,
    Refers,
    Remark,
    Small,
    StatusKey,
)

ThingKind = Literal[
    "other", "melee", "ranged", "armour", "shield", "kit", "consumable", "attack_spell", "spell",
    "food", "water", "light", "partial_gear", "full_gear", "compass", "gps", "map", "decoy",
]  # fmt: skip
TypeKey = Annotated[Key, Refers("damage_types")]
Rank = Annotated[int, Field(ge=0, le=2)]
Amount = Annotated[int, Field(ge=0, le=99_999)]


class ItemSpec(Content):
    """An item or a spell, as a creature carries it or an event leaves it."""

    name: Name
    kind: ThingKind = "other"
    text: Remark = ""
    quantity: Amount = 1
    bonus: Small = 0
    dice: Formula | None = None  # Of damage, or of healing.
    ability: Ability | None = None
    damage_types: Annotated[dict[TypeKey, Rank], Few] = {}
    status: StatusKey | None = None
    turns: Count = 0
    saving: Ability | None = None
    concentration: bool = False
    metal: bool = False
    minutes: Duration = 60  # How long a light lasts.


class NamedItemSpec(ItemSpec, Entry):
    name: Name
