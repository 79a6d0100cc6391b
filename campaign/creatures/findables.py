"""What Ctrl K finds: creatures, what they carry, a player's own rolls, and the GM's tools."""

from collections.abc import Iterator

from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.gear import reach
from campaign.creatures.gear.models import Item
from campaign.creatures.money import coins
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_label, naming
from campaign.creatures.sheets.models import ABILITY_FIELDS
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.finding import Findable, findable_action, findables
from campaign.table.view import View


@findables(order=30, by=GM)
def _sheets(view: View) -> Iterator[Findable]:
    for each in access.in_play(view.seat):
        icon = "skull" if each.is_enemy else "user"
        opens = {"sheet": str(each.pk)}
        yield Findable(each.both_names, gettext("Sheet"), icon, opens, each.concept)


@findables(order=30, by=PLAYERS)
def _creatures_in_sight(view: View) -> Iterator[Findable]:
    own = access.character_of(view.seat)
    for each in access.in_play(view.seat):
        opens = (
            {"goto": "sheet"} if each is own else {"goto": "party", "reach": f"#other-{each.pk}"}
        )
        kind = gettext("Character") if each.in_party else gettext("Creature")
        yield Findable(each.name, kind, "user", opens)


@findables(order=50, by=SEATED)
def _items(view: View) -> Iterator[Findable]:
    """A player's are those of the character on screen, and the party's."""
    seat = view.seat
    for item in reach.shared_items():
        where = (
            gettext("The party’s bag") if item.pile == Item.Pile.BAG else gettext("On the ground")
        )
        yield _item(item, where, {"goto": "loot" if seat.is_gm else "party"})
    for bearer in access.in_play(seat) if seat.is_gm else filter(None, [access.character_of(seat)]):
        place = {"sheet": str(bearer.pk)} if seat.is_gm else {"goto": "bag"}
        yield from (_item(item, bearer.name, place) for item in bearer.gear)


def _item(item: Item, where: str, place: dict[str, str]) -> Findable:
    is_spell = item.kind in Item.SPELLS
    kind, icon = (gettext("Spell"), "sparkles") if is_spell else (gettext("Item"), "backpack")
    return Findable(item.name, kind, icon, place | {"reach": f"#row-{item.pk}"}, where)


@findables(order=25, by=PLAYERS)
def _own_checks(view: View) -> Iterator[Findable]:
    if (own := access.character_of(view.seat)) is None:
        return
    abilities = [(key, ability_label(naming(), key)) for key in ABILITY_FIELDS]
    for value, name in (*abilities, *((each.pk, each.name) for each in own.known_skills)):
        button = f'[data-action=check]:has([value="{own.pk}"]) button[value="{value}"]'
        yield Findable(name, pgettext("noun", "Roll"), "dices", {"press": button})


findable_action(_("Ask for a roll"), "dices", also=_("check, save, test"), popup="part/request")
findable_action(
    _("Give a status"),
    "zap",
    when=lambda view: view["rules"]["statuses"],
    goto="combat",
    reach="#give-status",
)
findable_action(_("Make up an effect"), "sparkles", popup="part/effect")
findable_action(_("Saved rolls"), "dices", popup="part/saved-rolls-dialog")
findable_action(
    _("Experience"),
    "chevrons-up",
    also=_("XP, level, reward"),
    when=lambda view: view["has_levels"],
    popup="part/reward",
)
findable_action(
    _("The party’s purse"),
    "coins",
    by=SEATED,
    also=_("money, pay, split"),
    when=lambda _view: coins.currency(),
    popup="part/purse",
)
