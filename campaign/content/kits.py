"""A table takes a kit's rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace

from campaign.content.options.models import TableOptions
from campaign.table.models import Facts, Seat
from campaign.table.play import Play
from campaign.table.state import storage
from rules.options import CoreKey
from rules.packs.built_in import kit_rules
from rules.packs.kits import Kit, KitKey


def built_in_kit(key: KitKey, core: CoreKey = "") -> Kit:
    """Only the Blank kit leaves its core to the GM."""
    kit = kit_rules(key)
    if core and key == "blank":
        return kit.model_copy(update={"options": replace(kit.options, core=core)})
    return kit


def stored_rules(kit: Kit) -> Facts:
    """As `TableOptions` holds them."""
    return {**asdict(kit.options), "kit": kit.base, "levels": list(kit.levels)}


@contextmanager
def preparing(gm: Seat) -> Iterator[Play]:
    """For a campaign that is still empty. The play is never finished, so its journal stays so."""
    with storage.editing(gm.campaign_id):
        yield Play(storage.held_seat(gm), undoable=False)


def start_with(gm: Seat, kit: Kit) -> None:
    with preparing(gm) as play:
        play.change(TableOptions.current(), **stored_rules(kit))
