"""Things arrive on a sheet or in the bag, and join the stack that is exactly like them."""

from collections.abc import Mapping
from typing import Any

from campaign.creatures.gear import reach
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.summaries import WORN
from campaign.creatures.sheets.models import Creature
from campaign.table.models import Facts, GameRow
from campaign.table.past.rewriting import successor
from campaign.table.play import Play
from campaign.table.state.loading import new_record

MAX_QUANTITY = 99_999
# Two stacks may differ in these, and in nothing else.
MAY_DIFFER = {"creature_id", "pile", "quantity", "equipped"}
LIKENESS = sorted(
    {field.attname for field in Item._meta.concrete_fields}
    - {field.attname for field in GameRow._meta.concrete_fields}
    - MAY_DIFFER
)
WEAR = ("lit", "burnt", "fire_rounds", "destroyed")  # With any of these, it is one of a kind.


def is_like(item: Item, values: Mapping[str, Any]) -> bool:
    """`values` are those of a new row, and may leave out the defaults."""
    if item.name != values["name"]:
        return False
    whole = new_record(Item, **values)
    return all(getattr(item, name) == whole[name] for name in LIKENESS)


def twin_of(values: Facts, owner: Creature | None, pile: str) -> Item | None:
    """The stack that these would join. What lies on the ground has a place of its own there."""
    if any(map(values.get, WEAR)) or not (owner or pile == Item.Pile.BAG):
        return None
    is_worn = owner and values.get("kind") in WORN
    if is_worn and values.get("equipped", True):
        return None
    there = owner.gear if owner else reach.shared_items().where(pile=pile)
    alike = (it for it in there if is_like(it, values) and it.is_object)
    fitting = (it for it in alike if it.quantity + values.get("quantity", 1) <= MAX_QUANTITY)
    return next((it for it in fitting if not (is_worn and it.equipped)), None)


def add_stack(play: Play, values: Facts, owner: Creature | None, pile: str = "") -> Item:
    """With no owner and no pile, it goes into the party's bag. Gives the stack that it is in."""
    pile = "" if owner else pile or Item.Pile.BAG.value
    values = {name: it for name, it in values.items() if name not in ("creature_id", "pile")}
    if twin := twin_of(values, owner, pile):
        return _join(play, twin, values)
    reach.check_room_for_an_item(owner)
    return play.create(Item, creature=owner, pile=pile, **values)


def _join(play: Play, stack: Item, values: Facts) -> Item:
    is_ready = stack.equipped or (stack.is_weapon and values.get("equipped", True))
    play.change(stack, quantity=stack.quantity + values.get("quantity", 1), equipped=is_ready)
    return stack


def take_out(play: Play, stack: Item, quantity: int) -> None:
    left = stack.quantity - quantity
    play.change(stack, quantity=left, archived=not left)


def hand_over(
    play: Play,
    stack: Item,
    owner: Creature | None,
    pile: str = "",
    *,
    quantity: int | None = None,
    was_whole: bool = False,
) -> Item:
    """All of a stack, or some. A weapon is at hand at once; armour has to be put on.

    One that `was_whole` when this was first played keeps its row, since later actions name it.
    """
    quantity = stack.quantity if quantity is None else quantity
    moving = stack.copied() | {"quantity": quantity, "equipped": stack.kind not in WORN}
    wear = {name: getattr(stack, name) for name in WEAR} if was_whole else {}
    twin = twin_of(moving | wear, owner, pile)
    if twin and twin is not stack:
        take_out(play, stack, quantity)
        return _join(play, twin, moving)
    reach.check_room_for_an_item(owner)
    if not was_whole:
        take_out(play, stack, quantity)
        stack = play.create(Item, **moving)
    elif left := stack.quantity - quantity:
        play.create(Item, **stack.copied() | {"quantity": left})
    there = {"creature_id": owner and owner.pk, "pile": pile, "equipped": moving["equipped"]}
    play.change(stack, quantity=quantity, **there)
    return stack


def place(play: Play, stack: Item, owner: Creature | None, pile: str = "") -> Item:
    return hand_over(play, stack, owner, pile, was_whole=True)


def spare_the_rest(play: Play, stack: Item) -> None:
    """Before the one that is in use is damaged or destroyed."""
    if stack.quantity > 1:
        is_ready = stack.equipped and stack.is_weapon
        play.create(Item, **stack.copied() | {"quantity": stack.quantity - 1, "equipped": is_ready})
        play.change(stack, quantity=1)


def damage_one(play: Play, stack: Item) -> None:
    """It loses a point, whether of its bonus or of its printed total."""
    spare_the_rest(play, stack)
    printed = {} if stack.to_hit is None else {"to_hit": stack.to_hit - 1}
    play.change(stack, bonus=stack.bonus - 1, **printed)


@successor.listen()
def _the_same_things(row: GameRow, was: Facts) -> Item | None:
    """A stack that a later action named may now be part of another, or never have been made."""
    if not isinstance(row, Item) or was.keys().isdisjoint({"archived", "creature_id", "pile"}):
        return None
    values = row.copied() | {name: getattr(row, name) for name in WEAR} | was
    owner = Creature.find(values.pop("creature_id"))
    return (
        None if values.get("archived") else twin_of(values | {"quantity": 0}, owner, values["pile"])
    )
