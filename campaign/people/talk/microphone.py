"""How loud it is around a phone. The number is all that leaves it, and it triggers nothing."""

from campaign.table.signals import signal

MAX_LEVEL = 100


@signal("level")
def is_level(value: object) -> bool:
    return type(value) is int and 0 <= value <= MAX_LEVEL  # True is an instance of int.
