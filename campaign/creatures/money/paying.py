"""Paying, giving and splitting, and the GM's hand in several purses at once."""

from collections import defaultdict

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.creatures.gear.reach import check_free_hands
from campaign.creatures.money import coins
from campaign.creatures.money.cards import Way, money_adjusted, money_moved, money_paid
from campaign.creatures.money.coins import LONGEST_AMOUNT, MoneyField, words_in_each_language
from campaign.creatures.money.models import PartyPurse
from campaign.creatures.money.purses import Purse, gain, pay, share_out, sharers
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.table.actions import GM, SEATED, action
from campaign.table.forms import ActionForm, DiceForm, RowField, RowsField
from campaign.table.play import EVERYONE, GM_ALONE, Audience, Play, gm_and
from campaign.table.refusals import RefusalError, stale

AMOUNT = pgettext_lazy("money", "Amount")
WHAT_FOR = pgettext_lazy("money", "What for")
WAYS = {"gain": _("Give"), "pay": _("Charge"), "set": _("Set"), "split": _("Split evenly")}


def what_field() -> forms.Field:
    return forms.CharField(label=WHAT_FOR, max_length=80, required=False)


class PayerForm(ActionForm):
    """A player's falls back on the character on screen."""

    correctable = ("amount", "what")

    creature = RowField(access.controlled, label=_("Character"), required=False)
    from_party = forms.BooleanField(label=_("From the party’s purse"), required=False)


class PayForm(PayerForm):
    amount = MoneyField(AMOUNT)
    what = what_field()
    # With neither of these, the money leaves the table.
    to = RowField(access.visible, label=_("Recipient"), required=False)
    to_party = forms.BooleanField(label=_("Into the party’s purse"), required=False)


class SplitForm(PayerForm):
    amount = MoneyField(AMOUNT, required=False)  # With none, the whole purse.
    among = RowsField(access.heroes, label=_("Who"), required=False)  # With none, all present.


class AdjustForm(DiceForm):
    correctable = ("amount", "what")

    creatures = RowsField(access.visible, label=_("Who"), required=False)
    party = forms.BooleanField(label=_("The party’s purse"), required=False)
    way = forms.ChoiceField(label=_("Action"), choices=WAYS, initial="gain", required=False)
    amount = forms.CharField(label=AMOUNT, max_length=LONGEST_AMOUNT)
    what = what_field()


def payer_and_purse(
    play: Play, creature: Creature | None, from_party: bool
) -> tuple[Creature | None, Purse]:
    """Only the GM spends the party's money through no character."""
    payer = creature
    if not (from_party and play.seat.is_gm):
        payer = access.acting_creature(play.seat, creature)
        check_free_hands(play, payer)
    return payer, payer if payer and not from_party else PartyPurse.current()


@action(PayForm, by=SEATED)
def pay_money(
    play: Play,
    *,
    creature: Creature | None,
    from_party: bool,
    amount: int,
    what: str,
    to: Creature | None,
    to_party: bool,
) -> None:
    payer, purse = payer_and_purse(play, creature, from_party)
    recipient = PartyPurse.current() if to_party else to
    if to and to_party:
        raise RefusalError(gettext("Choose who gets it, or where it goes."))
    if recipient is purse:
        raise stale(gettext("It is already there."))
    paid = _drawn(play, purse, amount)
    by, worded = payer.name if payer else None, words_in_each_language(paid)
    if recipient:
        gain(play, recipient, paid)
        giver = None if from_party else by
        told = money_moved(by=giver, to=to.name if to else None, amount=worded, what=what)
    else:
        told = money_paid(by=by, amount=worded, what=what, from_party=from_party)
    play.tell(told, _witnesses(payer, to, is_to_party=to_party))


def _drawn(play: Play, purse: Purse, amount: int | None) -> int:
    if amount == 0:
        raise RefusalError(gettext("Give an amount above zero."), field="amount")
    paid = pay(play, purse, amount or purse.money)
    if not paid:
        raise stale(gettext("This purse is empty."))
    return paid


def _witnesses(payer: Creature | None, to: Creature | None, *, is_to_party: bool) -> Audience:
    """What passes between two who are outside the party is the GM's."""
    if payer and not (payer.in_party or is_to_party or (to and to.in_party)):
        return GM_ALONE
    return access.onlookers(payer, access.onlookers(to))


@action(SplitForm, by=SEATED)
def split_money(
    play: Play,
    *,
    creature: Creature | None,
    from_party: bool,
    amount: int | None,
    among: list[Creature],
) -> None:
    coins.require_coins()
    payer, purse = payer_and_purse(play, creature, from_party)
    among = _with_a_share(play, among)
    is_named = payer and not (from_party or access.is_concealed(payer))
    share_out(play, _drawn(play, purse, amount), among, payer.name if payer and is_named else None)


def _with_a_share(play: Play, chosen: list[Creature]) -> list[Creature]:
    present = sharers()
    for each in chosen:
        if each.hidden or not each.in_party:
            raise stale(gettext("%s is not in the party.") % each)
        if each not in present:
            play.refuse_or_warn(gettext("Only a hero who is present has a share: not %s.") % each)
    if not (chosen or present):
        raise stale(gettext("No hero is here to have a share."))
    return chosen or present


@action(AdjustForm, by=GM)
def adjust_money(
    play: Play, *, creatures: list[Creature], party: bool, way: str, amount: str, what: str
) -> None:
    """The amount is for each purse, unless it is split. This money comes from no other purse."""
    if not (creatures or party or way == "split"):
        raise RefusalError(gettext("Choose who."), field="creatures")
    total = coins.rolled(play, amount, "amount")
    if not total and way != "set":
        raise RefusalError(gettext("Give an amount above zero."), field="amount")
    if way == "split":
        share_out(play, total, _with_a_share(play, creatures))
    else:
        adjust(play, creatures, way, total, party=party, what=what)  # type: ignore[arg-type]


def adjust(
    play: Play, creatures: list[Creature], way: Way, amount: int, *, party: bool, what: str = ""
) -> None:
    """Those who moved the same amount before the same readers share a line."""
    lines: dict[tuple[int, Audience], list[str]] = defaultdict(list)
    for each in creatures:
        readers = gm_and(each.holder) if way == "set" else EVERYONE
        is_known = each.in_party and not each.hidden
        moved = _adjusted(play, each, way, amount)
        lines[moved, readers if is_known else GM_ALONE].append(each.name)
    told = [(names, *key) for key, names in lines.items()]
    if party:
        told.append(([], _adjusted(play, PartyPurse.current(), way, amount), EVERYONE))
    for names, moved, readers in told:
        worded = words_in_each_language(moved)
        play.tell(money_adjusted(names=names, way=way, amount=worded, what=what), readers)


def _adjusted(play: Play, purse: Purse, way: Way, amount: int) -> int:
    if way == "pay":
        return pay(play, purse, amount)
    gain(play, purse, amount if way == "gain" else amount - purse.money)
    return amount
