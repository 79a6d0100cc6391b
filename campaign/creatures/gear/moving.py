"""Giving, stowing, dropping and picking up."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.gear import reach
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.stacks import MAX_QUANTITY, hand_over
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.lifetime import let_go_of
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import ActionForm, RowField, whole_number_field
from campaign.table.play import Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import bold, phrase


class MoveForm(ActionForm):
    item = RowField(reach.movable_items, label=_("Item"))
    to = RowField(access.visible, label=_("Character"), required=False)
    pile = forms.ChoiceField(
        label=_("Where"), choices=[(p.value, p.label) for p in Item.SHARED_PILES], required=False
    )
    quantity = whole_number_field(_("Quantity"), 1, MAX_QUANTITY)


@action(MoveForm, by=SEATED)
def move_item(
    play: Play, *, item: Item, to: Creature | None, pile: str, quantity: int | None
) -> None:
    giver, had = item.creature, play.pinned(f"had {item.pk}", item.quantity)
    quantity = quantity or min(had, item.quantity)
    if bool(to) == bool(pile):
        raise RefusalError(gettext("Choose who gets it, or where it goes."))
    if (to, pile) == (giver, item.pile):
        raise stale(gettext("It is already there."))
    if quantity > item.quantity:
        raise stale(gettext("Only %d left.") % item.quantity, field="quantity")
    if item.is_spell:
        play.refuse_or_warn(gettext("A spell cannot change hands."))
    elif not item.is_object:
        play.refuse_or_warn(gettext("This is part of its owner, and cannot change hands."))
    reach.check_free_hands(play, giver)
    told = item_moved(
        by=giver.name if giver else None,
        to=to.name if to else None,
        pile=pile or item.pile,
        what=counted(item.name, quantity),
    )
    hand_over(play, item, to, pile, quantity=quantity, was_whole=quantity >= had)
    play.tell(told, access.onlookers(giver, access.onlookers(to)))
    let_go_of(play, item)


def counted(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{name} × {quantity}"


@entry_kind("item_moved")
def item_moved(*, by: str | None, to: str | None, pile: str, what: str) -> Card:
    in_bag = pile == Item.Pile.BAG
    if by and to:
        sentence = gettext("%(by)s gives %(what)s to %(to)s")
    elif to:
        sentence = gettext("%(to)s takes %(what)s")
    elif in_bag and by:
        sentence = gettext("%(by)s puts %(what)s in the party’s bag")
    elif in_bag:
        sentence = gettext("New in the party’s bag: %(what)s")
    else:
        sentence = gettext("%(by)s drops %(what)s")
    giver = bold(by or gettext("The party"))
    return Card(phrase(sentence, by=giver, to=bold(to), what=bold(what)))
