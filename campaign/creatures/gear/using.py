"""Using a kit or a consumable, and casting a spell that is no attack."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.damage.saves import follow_item
from campaign.creatures.gear import reach
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import HpChange, change_hp, hp_line, why_not_healed
from campaign.creatures.sheets.models import Creature, Item
from campaign.creatures.sheets.situations import creature_choices
from campaign.creatures.statuses.conditions import known_afflictions, obstacle
from campaign.creatures.statuses.lifetime import concentrate, lift
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, presents
from campaign.table.forms import DiceForm, RowField, RowsField
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.refusals import stale
from campaign.table.wording import bold, phrase, signed
from rules import dice
from rules.packs import Deed

KIT_HEALS = "1d6"


class UseForm(DiceForm):
    correctable = ("target",)

    item = RowField(reach.usable_items, label=_("Item"))
    # Who uses an item from the party's bag.
    creature = RowField(access.commanded, label=_("Character"), required=False)
    target = RowsField(access.visible, label=_("Target"), required=False)

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("target", creature_choices(shown))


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
        healing = change_hp(play, each, max(0, rolled.total)) if rolled else None
        _tell(play, item, user, each, rolled, healing)
    book = rulebook()
    for each in targets:
        if item.kind == Item.Kind.KIT:
            ailments = known_afflictions(book, each)
            lift(play, [one for one in ailments if book.statuses[one.status].cured_by_kit])
        follow_item(play, each, item, user)
    fields = {"item": item.pk, "creature": user.pk, "target": [str(each.pk) for each in targets]}
    play.offer_correction(fields)


def _check(play: Play, item: Item, user: Creature, targets: list[Creature]) -> None:
    book, is_kit = rulebook(), item.kind == Item.Kind.KIT
    if not item.is_usable:
        raise stale(gettext("%s is used up, or is not something to use.") % item)
    if len(targets) > 1 and not item.is_spell:
        play.refuse_or_warn(gettext("An item is used on one creature at a time."))
    play.refuse_or_warn(obstacle(play.seat, book, user, "errands", *deeds_of(item)))
    for each in targets:
        is_foe = each.is_enemy != user.is_enemy
        if is_kit and is_foe:
            play.refuse_or_warn(gettext("A kit works on oneself or on an ally."))
        if is_kit or item.dice:
            play.refuse_or_warn(why_not_healed(book, each))
        if is_foe and item.status:
            play.refuse_or_warn(obstacle(play.seat, book, user, "hostility", against=each))


def _tell(
    play: Play,
    item: Item,
    user: Creature,
    target: Creature,
    rolled: dice.Rolled | None,
    healing: HpChange | None,
) -> None:
    facts: Facts = {
        "who": user.name,
        "what": item.name,
        "target": "" if target == user else target.name,
        "spell": item.is_spell,
        "text": "" if user.is_enemy else item.text,
    }
    gm_facts: Facts = {}
    if rolled and healing:
        facts |= {"dice": [asdict(die) for die in rolled.dice], "healed": rolled.total}
        facts["hp"], gm_facts["hp"] = healing.for_players or healing.for_gm, healing.for_gm
    audience = access.onlookers(user, access.onlookers(target))
    play.tell("item_used", audience, facts, gm_facts=gm_facts, headline=True)


@presents("item_used")
def used_card(facts: Facts) -> Card:
    sentence = {
        (False, False): gettext("%(who)s uses %(what)s"),
        (False, True): gettext("%(who)s uses %(what)s on %(target)s"),
        (True, False): gettext("%(who)s casts %(what)s"),
        (True, True): gettext("%(who)s casts %(what)s on %(target)s"),
    }[facts["spell"], bool(facts["target"])]
    healed = "healed" in facts
    return Card(
        phrase(sentence, **{name: bold(facts[name]) for name in ("who", "what", "target")}),
        body=facts["text"],
        dice=facts.get("dice", ()),
        result=gettext("%s HP") % signed(facts["healed"]) if healed else "",
        tone="good",
        working=[hp_line(facts["hp"])] if healed else [],
        topics=["spells" if facts["spell"] else "health" if healed else "gear"],
    )
