"""What belongs to a module, so that one which is off can leave no trace."""

from collections.abc import Callable, Collection

from campaign.content.rulebook import rulebook
from campaign.content.shelf import entries_of
from campaign.table.state.remembering import remembered
from rules.packs import Entry, ItemSpec, Status

# Here and below, any one of the modules is enough.
OF_LISTS = {
    "damage_types": ("damage_types",),
    "statuses": ("statuses",),
    "night_events": ("night",),
    "terrains": ("travel", "survival"),
    "diseases": ("disease",),
    "radiation_sources": ("radiation",),
}
OF_ITEM_KINDS = {
    "food": ("hunger",),
    "water": ("thirst",),
    "light": ("hazards",),
    "decoy": ("night",),
    **dict.fromkeys(("partial_gear", "full_gear", "compass", "gps", "map"), ("survival",)),
}


def is_on(modules: Collection[str]) -> bool:
    """True of what needs none."""
    options = rulebook().options
    return not modules or any(getattr(options, each) for each in modules)


def while_on(*modules: str) -> Callable[[], bool]:
    return lambda: is_on(modules)


def has_list(kind: str) -> bool:
    return is_on(OF_LISTS.get(kind, ()))


@remembered
def unused_item_kinds() -> frozenset[str]:
    """Those that would do nothing at this table."""
    unused = {kind for kind, modules in OF_ITEM_KINDS.items() if not is_on(modules)}
    is_hunted = any(event.hunt for event in entries_of("night_events").values())
    return frozenset(unused if is_hunted else unused | {"decoy"})


def is_in_use(entry: Entry) -> bool:
    """Whether one of the kit's statuses or items has a part to play at this table."""
    if isinstance(entry, Status):
        return entry.key in rulebook().statuses
    return not (isinstance(entry, ItemSpec) and entry.kind in unused_item_kinds())
