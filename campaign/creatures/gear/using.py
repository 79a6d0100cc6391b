"""Using a kit or a consumable, and casting a spell that is no attack."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, TypedDict, Unpack

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.damage.saves import follow_item
from campaign.creatures.gear import reach
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import HpFacts, change_hp, hp_line, why_not_healed
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.working import rolled_dice
from campaign.creatures.statuses.conditions import known_afflictions, obstacle
from campaign.creatures.statuses.lifetime import concentrate, lift
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, entry_kind
from campaign.table.dice import Die
from campaign.table.forms import DiceForm, RowField, RowsField
from campaign.table.play import Play
from campaign.table.refusals import stale
from campaign.table.wording import bold, phrase, signed
from rules import dice
from rules.packs import Deed

KIT_HEALS = "1d6"


class Healing(TypedDict, total=False):
    dice: list[Die]
    healed: int
    hp: HpFacts


class UseForm(DiceForm):
    item = RowField(reach.usable_items, label=_("Item"))
    # Who uses an item from the party's bag.
    creature = RowField(access.commanded, label=_("Character"), required=False)
    target = RowsField(access.visible, label=_("Target"), required=False)

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("target", access.creature_choices(shown))


def deeds_of(item: Item) -> tuple[Deed, ...]:
    if not item.is_spell:
        return ()
    return ("speech", "concentration") if item.concentration else ("speech",)


@action(UseForm, by=SEATED)
def use_item(
    play: Play, *, item: Item, creature: Creature | None, target: Iterable[Creature]
) -> None:
    user = item.creature or access.acting_creature(play.seat, creature)
    targets = list(target) or [user]
    _check(play, item, user, targets)
    if item.is_held_spell:
        concentrate(play, user, item)
    elif not item.is_spell:
        play.change(item, quantity=item.quantity - 1)
    formula = item.dice or (KIT_HEALS if item.kind == Item.Kind.KIT else "")
    rolled = dice.roll(dice.parse_stored(formula), play.dice, "healing") if formula else None
    for each in targets:
        _apply(play, item, user, each, rolled)
    for each in targets:
        if item.kind == Item.Kind.KIT:
            ailments, statuses = known_afflictions(each), rulebook().statuses
            lift(play, [one for one in ailments if statuses[one.status].cured_by_kit])
        follow_item(play, each, item, user)
    play.offer_correction({"creature": user.pk, "target": [str(each.pk) for each in targets]})


def _check(play: Play, item: Item, user: Creature, targets: list[Creature]) -> None:
    is_kit = item.kind == Item.Kind.KIT
    if not item.is_usable:
        raise stale(gettext("%s is used up, or is not something to use.") % item)
    if len(targets) > 1 and not item.is_spell:
        play.refuse_or_warn(gettext("An item is used on one creature at a time."))
    play.refuse_or_warn(obstacle(play.seat, user, "errands", *deeds_of(item)))
    for each in targets:
        is_foe = each.opposes(user)
        if is_kit and is_foe:
            play.refuse_or_warn(gettext("A kit works on oneself or on an ally."))
        if is_kit or item.dice:
            play.refuse_or_warn(why_not_healed(each))
        if item.status and (is_foe or (each.is_neutral and not (is_kit or item.dice))):
            play.refuse_or_warn(obstacle(play.seat, user, "hostility", against=each))


def _apply(
    play: Play, item: Item, user: Creature, target: Creature, rolled: dice.Rolled | None
) -> None:
    """Heal the target by what was rolled, if anything was, and tell of the use."""
    on, text = "" if target == user else target.name, item.text if user.in_party else ""
    used = partial(
        item_used, who=user.name, what=item.name, target=on, spell=item.is_spell, text=text
    )
    told, for_gm = used(), None
    if rolled:
        change = change_hp(play, target, max(0, rolled.total))
        healing = partial(used, dice=rolled_dice(rolled), healed=rolled.total)
        told, for_gm = healing(hp=change.shown), healing(hp=change.for_gm)
    play.tell(told, access.onlookers(user, access.onlookers(target)), for_gm=for_gm, headline=True)


@entry_kind("item_used")
def item_used(
    *, who: str, what: str, target: str, spell: bool, text: str, **healing: Unpack[Healing]
) -> Card:
    sentence = {
        (False, False): gettext("%(who)s uses %(what)s"),
        (False, True): gettext("%(who)s uses %(what)s on %(target)s"),
        (True, False): gettext("%(who)s casts %(what)s"),
        (True, True): gettext("%(who)s casts %(what)s on %(target)s"),
    }[spell, bool(target)]
    healed = "healed" in healing
    return Card(
        phrase(sentence, who=bold(who), what=bold(what), target=bold(target)),
        body=text,
        dice=healing.get("dice", ()),
        result=gettext("%s HP") % signed(healing["healed"]) if healed else "",
        tone="good",
        working=[hp_line(healing["hp"])] if healed else [],
        topics=["spells" if spell else "health" if healed else "gear"],
    )
