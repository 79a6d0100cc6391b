"""The GM prepares and opens loot; the players roll, and the first tap on an item wins it."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.content.random_tables.actions import TimesForm
from campaign.content.random_tables.cards import table_draw
from campaign.content.random_tables.drawing import draw_some
from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.moving import counted, item_moved
from campaign.creatures.gear.stacks import MAX_QUANTITY, hand_over, place
from campaign.creatures.money.coins import currency
from campaign.creatures.money.paying import adjust
from campaign.creatures.money.purses import gain, pay
from campaign.creatures.sheets import access
from campaign.creatures.sheets.creation import PREPARED
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import why_unable
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import Card, Told, entry_kind, presents_sentence
from campaign.table.dice import Die, die_facts
from campaign.table.forms import ActionForm, DiceForm, RowField, whole_number_field
from campaign.table.models import Facts, Seat
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import bold, in_each_language, in_language, person, phrase
from combat.fights.cards import DISCARDED
from combat.loot.lines import LONGEST_NAME, drawn_contents, typed_contents
from combat.loot.models import UNNAMED, Find, Loot, LootRoll
from rules import loot as loot_rules
from rules.packs import Text

MAX_FINDS = 50
MAX_HOARDS = 100


def hoards(seat: Seat) -> list[Loot]:
    return Loot.where() if seat.is_gm else Loot.where(is_open=True)


def looted_bodies() -> set[Creature | None]:
    """A body gives one loot. A list that was removed before anyone saw it does not count."""
    return {each.body for each in (*Loot.where(), *Loot.archived_rows(is_open=True))}


def finds(seat: Seat) -> list[Find]:
    opened = Loot.where(is_open=True)
    found = (each for loot in opened for each in Find.where(loot=loot) if not each.item.archived)
    return [each for each in found if each.taker_id or each.item.pile == Item.Pile.LOOT]


class PrepareLootForm(DiceForm):
    name = forms.CharField(label=_("Body or cache"), max_length=LONGEST_NAME, required=False)
    items = forms.CharField(
        label=_("Items, one per line"),
        max_length=4000,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    body = RowField(access.outsiders, label=_("Enemy"), required=False)


class LootForm(ActionForm):
    loot = RowField(hoards, label=_("Loot"))


class AddLootForm(LootForm, DiceForm):
    items = forms.CharField(label=_("Add an item"), max_length=4000)


class RollLootForm(LootForm, DiceForm):
    creature = access.own_character_field()


class TakeForm(ActionForm):
    find = RowField(finds, label=_("Item"))
    creature = access.own_character_field()
    quantity = whole_number_field(_("Quantity"), 1, MAX_QUANTITY)  # With none, the whole line.


@action(PrepareLootForm, by=GM)
def prepare_loot(play: Play, *, name: str, items: str, body: Creature | None) -> None:
    if body and body in looted_bodies():
        raise stale(gettext("The gear of %s has already gone into a loot.") % body, field="body")
    loot = new_loot(play, name if name or body else gettext("Loot"), body)
    carried = [it for it in body.gear if it.quantity and it.is_object] if body else []
    for item in carried:
        play.create(Find, loot=loot, item=item)
    stock(play, loot, *typed_contents(play, items))
    play.tell(PREPARED(who=str(loot)), GM_ALONE)
    if body and not (carried or purse_of(body)):
        play.warnings.append(gettext("%s carries nothing.") % body)


def purse_of(body: Creature | None) -> int:
    """It goes into its loot when that is shown, as its gear does."""
    return body.money if body and currency() else 0


def tell_of(play: Play, entry: Callable[..., Told], loot: Loot) -> None:
    """The loot's name is the entry's `what`, unless it would name an enemy that is not seen."""
    is_secret = loot.namesake and access.is_concealed(loot.namesake)
    title = in_each_language(UNNAMED) if is_secret else str(loot)
    audience = EVERYONE if loot.is_open else GM_ALONE
    play.tell(entry(what=title), audience, for_gm=entry(what=str(loot)))


@action(AddLootForm, by=GM)
def add_loot(play: Play, *, loot: Loot, items: str) -> None:
    stock(play, loot, *typed_contents(play, items))
    tell_of(play, LOOT_STOCKED, loot)


@action(TimesForm, by=GM)
def draw_loot(play: Play, *, table: str, times: int) -> None:
    drawn = draw_some(play, table, times)
    loot = new_loot(play, in_language(drawn.facts["table"])[:LONGEST_NAME])
    stock(play, loot, *drawn_contents(play, drawn.results))
    play.tell(table_draw(**drawn.gm_facts), GM_ALONE)


def new_loot(play: Play, name: str, body: Creature | None = None) -> Loot:
    if len(hoards(play.seat)) >= MAX_HOARDS:
        raise RefusalError(gettext("A campaign has at most %d of these.") % MAX_HOARDS)
    return play.create(Loot, name=name, body=body)


def stock(play: Play, loot: Loot, items: list[Facts], money: int = 0) -> None:
    if len(loot.contents) + len(items) > MAX_FINDS:
        raise RefusalError(gettext("Loot holds at most %d items.") % MAX_FINDS, field="items")
    gain(play, loot, money)
    for values in items:
        item = play.create(Item, **values | {"pile": Item.Pile.LOOT})
        play.create(Find, loot=loot, item=item)


@action(LootForm, by=GM)
def open_loot(play: Play, *, loot: Loot) -> None:
    if loot.is_open:
        raise stale(gettext("This is already revealed."))
    options = rulebook().options
    is_free = options.looting == "free"
    per_character = options.loot == "player" and not is_free
    play.change(loot, is_open=True, is_free=is_free, per_character=per_character)
    if loot.body:
        gain(play, loot, pay(play, loot.body, purse_of(loot.body)))
    for item in loot.rest:
        play.change(item, creature_id=None, pile=Item.Pile.LOOT, lit=False, fire_rounds=0)
    tell_of(play, LOOT_OPENED, loot)


@action(RollLootForm, by=SEATED)
def roll_loot(play: Play, *, loot: Loot, creature: Creature | None) -> None:
    if not loot.is_open:
        raise stale(gettext("Show this loot to the players first."))
    if loot.is_free:
        raise stale(gettext("Looting is free at this table: nobody rolls."))
    if loot.per_character or not play.seat.is_gm:
        creature = access.acting_creature(play.seat, creature)
    share = loot.share_of(creature and creature.pk)
    if share in loot.picks:
        raise stale(gettext("This roll has already been made."))
    if creature:
        play.refuse_or_warn(why_not_looting(creature))
    haul = loot_rules.roll_loot(play.dice)
    play.create(LootRoll, loot=loot, share=share, picks=haul.picks)
    who, dice = access.speaker(play.seat, creature), [die_facts(haul.face)]
    tell_of(play, partial(loot_rolled, who=who, picks=haul.picks, dice=dice), loot)
    play.offer_correction({"loot": loot.pk, "creature": creature and creature.pk})


def why_not_looting(creature: Creature) -> str:
    if creature.absent:
        return gettext("%s is in no state to act.") % creature
    if not creature.is_hero:
        return gettext("By the rules, a companion has no share of the loot.")
    return why_unable(creature, "action", "errands")


@action(TakeForm, by=SEATED)
def take_loot(play: Play, *, find: Find, creature: Creature | None, quantity: int | None) -> None:
    """The GM may hand to someone else what was already taken."""
    creature, loot = access.acting_creature(play.seat, creature), find.loot
    if find.taker and (find.taker == creature or not play.seat.is_gm):
        raise stale(gettext("%s was quicker, and has it.") % find.taker)
    play.refuse_or_warn(why_not_looting(creature))
    share = loot.share_of(creature.pk)
    if not find.taker or loot.share_of(find.taker_id) != share:
        reasons = {None: gettext("Roll for the loot first."), 0: gettext("No picks are left.")}
        left = loot.picks_left(share)
        play.refuse_or_warn("" if left == "all" else reasons.get(left, ""))
    stack = find.item
    most = min(find.quantity or stack.quantity, stack.quantity)
    if (quantity := quantity or most) > most:
        raise stale(gettext("Only %d left.") % most, field="quantity")
    what = counted(stack.name, quantity)
    stack = hand_over(
        play, stack, creature, quantity=quantity, was_whole=quantity == stack.quantity
    )
    taken = {"item_id": stack.pk, "taker_id": creature.pk, "quantity": quantity}
    if quantity == most:
        play.change(find, **taken)
    else:
        play.change(find, quantity=most - quantity if find.taker else 0)
        play.create(Find, loot=loot, **taken)
    play.tell(item_moved(by=None, to=creature.name, pile="", what=what), EVERYONE)


@action(LootForm, by=GM)
def close_loot(play: Play, *, loot: Loot) -> None:
    """Coins are no pick, so the party never leaves those that it has seen."""
    play.change(loot, archived=True)
    tell_of(play, LOOT_CLOSED if loot.is_open else DISCARDED, loot)
    if loot.is_open:
        pocket_the_coins(play, loot)


def pocket_the_coins(play: Play, loot: Loot, creature: Creature | None = None) -> None:
    """With no creature, they go into the party's purse."""
    if amount := pay(play, loot, loot.money):
        adjust(play, [creature] if creature else [], "gain", amount, party=not creature)


@action(LootForm, by=GM)
def bag_loot(play: Play, *, loot: Loot) -> None:
    """What nobody took goes to the party's bag, and the list closes."""
    if not loot.is_open:
        raise stale(gettext("Show this loot to the players first."))
    rest = loot.rest
    if not (rest or loot.money):
        raise stale(gettext("Everything has been taken."))
    if rest and not loot.picks:
        play.refuse_or_warn(gettext("Nobody had rolled for this loot."))
    elif not loot.allows(len(rest)):
        play.refuse_or_warn(gettext("That is more than the roll allows."))
    if what := ", ".join(counted(item.name, item.quantity) for item in rest):
        play.tell(item_moved(by=None, to=None, pile=Item.Pile.BAG, what=what), EVERYONE)
    for item in rest:
        place(play, item, None, Item.Pile.BAG)
    pocket_the_coins(play, loot)
    play.change(loot, archived=True)


@entry_kind("loot_rolled")
def loot_rolled(*, who: str | None, what: Text, picks: loot_rules.Picks, dice: list[Die]) -> Card:
    sentence, everything = gettext("%(who)s searches: %(what)s"), gettext("Take everything")
    return Card(
        phrase(sentence, who=person(who), what=bold(in_language(what))),
        dice=dice,
        result=everything if picks == "all" else ngettext("%d item", "%d items", picks) % picks,
        tone="good",
        working=[gettext("1 or 2: one item. 3 or 4: two. 5 or 6: everything.")],
        topics=["loot"],
    )


LOOT_OPENED = presents_sentence("loot_opened", _("Loot: %(what)s"), "loot")
LOOT_STOCKED = presents_sentence("loot_stocked", _("There is more to find: %(what)s"))
LOOT_CLOSED = presents_sentence("loot_closed", _("The party leaves the rest: %(what)s"))
