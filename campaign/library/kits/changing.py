"""The GM changes the campaign's kit. Whatever the sheets hold goes on working."""

from collections.abc import Iterator

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content import shelf
from campaign.content.kits import built_in_kit, stored_rules
from campaign.content.options.models import TableOptions
from campaign.creatures.gear.models import Item
from campaign.creatures.money.models import PartyPurse
from campaign.creatures.sheets.models import Creature
from campaign.library.in_play import HOLDERS, still_in_play, uses_of
from campaign.library.table_options import use_core
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, field_of
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import stale
from campaign.world.camp.models import Camp
from rules.options import CoreKey
from rules.packs import KINDS, Kit, Text
from rules.packs.built_in import Named, borrowed, kit_entries, kit_pack
from rules.packs.kits import KitKey
from rules.packs.references import references


class KitForm(ActionForm):
    kit = field_of(TableOptions, "kit")
    core = field_of(TableOptions, "core", required=False, initial=None)  # For the Blank kit.


@action(KitForm, by=GM)
def change_kit(play: Play, *, kit: KitKey, core: CoreKey) -> None:
    if not take_kit(play, built_in_kit(kit, core or TableOptions.current().core)):
        raise stale(gettext("The table already plays by this kit."))
    tell_kit(play)


def take_kit(play: Play, kit: Kit, name: Text = "") -> bool:
    """False if nothing changes. Only a kit from a file has a `name`."""
    changes, former, camp = len(play.changes), shelf.current_kit(), Camp.current()
    event = "" if camp.closed or not camp.is_night else camp.event
    rules: Facts = stored_rules(kit) | {"kit_name": name}
    if not kit.levels and any(each.level and each.in_party for each in Creature.where()):
        del rules["levels"]
    use_core(play, rules.pop("core"))
    play.change(TableOptions.current(), **rules)
    if kit.base != former:
        _drop_copies_of(play, kit.base)
        for kind, entries in borrowed(_needed(former), shelf.names_of, [former]).items():
            shelf.store(play, kind, entries)
        if event in kit_entries(former, "night_events").keys() - shelf.names_of("night_events"):
            play.refuse_or_warn(still_in_play("night_events", event))
    return len(play.changes) > changes


def tell_kit(play: Play) -> None:
    play.tell(KIT_CHANGED(kit=kit_name(), core=TableOptions.current().core), EVERYONE)


def kit_name() -> Text:
    return TableOptions.current().kit_name or kit_pack(shelf.current_kit()).name


def _drop_copies_of(play: Play, kit: KitKey) -> None:
    """Such as those kept when the table left this kit."""
    for kind in KINDS:
        for key, row in shelf.own_rows(kind).items():
            if (usual := kit_entries(kit, kind).get(key)) and usual == shelf.entry_of(kind, key):
                play.change(row, archived=True)


def _needed(former: KitKey) -> Iterator[Named]:
    """What the sheets and the GM's own entries name. A night's event belongs to its own world."""
    for kind in (each for each in HOLDERS if each != "night_events"):
        yield from ((kind, key) for key, _row in uses_of(kind))
    for kind in (each for each in KINDS if each != "tables"):
        for key in shelf.own_rows(kind):
            yield from ((it[1], it[2]) for it in references(shelf.entry_of(kind, key)))
    if not shelf.built_in("coins") and _has_money():
        yield from (("coins", key) for key in kit_entries(former, "coins"))


def _has_money() -> bool:
    amounts = [*(each.money for each in Creature.where()), *(each.price for each in Item.where())]
    return any(amounts) or bool(PartyPurse.current().money)


KIT_CHANGED = presents_sentence(
    "kit_changed", _("The table now plays by the kit %(kit)s, on %(core)s"), "checks"
)
