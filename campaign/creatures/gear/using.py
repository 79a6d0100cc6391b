"""Using a kit, a consumable or a feature, and casting a spell that is no attack."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.damage.saves import threaten
from campaign.creatures.effects import aiming, landing, releasing
from campaign.creatures.effects.cards import Heading, item_used
from campaign.creatures.effects.costs import pay_for, slots_for
from campaign.creatures.effects.terms import Effect, effect_of
from campaign.creatures.gear import reach
from campaign.creatures.gear.editing import difficulty_field
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import why_not_healed
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import known_afflictions, obstacle, obstacles
from campaign.creatures.statuses.lifetime import concentrate, lift
from campaign.table.actions import SEATED, action
from campaign.table.forms import DiceForm, RowField, RowsField
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.refusals import RefusalError, stale
from rules.packs import Deed

LISTED = "listed"  # As a correction's `aim`: its targets are those that the area caught.


class UseForm(DiceForm):
    gm_fields = ("template", "difficulty")

    item = RowField(reach.usable_items, label=_("Item"))
    # Who uses an item from the party's bag.
    creature = RowField(access.commanded, label=_("Character"), required=False)
    target = RowsField(access.visible, label=_("Target"), required=False)
    # A point of the shown map, as "x,y". The item's area then picks the targets.
    aim = forms.CharField(max_length=50, required=False, widget=forms.HiddenInput)
    # The id of a template on the map. Those under it are targets too.
    template = forms.CharField(max_length=36, required=False, widget=forms.HiddenInput)
    slot = forms.CharField(label=_("Spends"), max_length=60, required=False)
    difficulty = difficulty_field()
    reaction = forms.BooleanField(label=_("As a reaction"), required=False)  # Out of turn.

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("target", access.creature_choices(shown))

    def dress_for_correction(self, replay: Facts) -> None:
        item, user = (replay["fields"].get(name) for name in ("item", "creature"))
        item, user = Item.find(item), Creature.find(user)
        if item and user and len(slots := slots_for(user, item)) > 1:
            self.offer("slot", [(each.resource.name, each.resource.name) for each in slots])
        if item and (effect := effect_of(item, user)).has_save:
            self.fields["difficulty"].widget.attrs["placeholder"] = effect.difficulty or ""
        else:
            del self.fields["difficulty"]


def deeds_of(item: Item) -> tuple[Deed, ...]:
    speech: tuple[Deed, ...] = ("speech",) if item.is_spell else ()
    return (*speech, "concentration") if item.is_held_spell else speech


def most_targets(item: Item) -> int:
    """0 where there is no limit."""
    return item.targets or (0 if item.is_power or item.has_area else 1)


def affected(item: Item, user: Creature, caught: Iterable[Creature]) -> list[Creature]:
    """Of those in its area. Healing skips foes, and a blast from its user spares them."""
    effect = effect_of(item, user)
    exposed = (each for each in caught if aiming.is_exposed(each))
    if effect.is_helpful:
        return [it for it in exposed if not (it.opposes(user) or why_not_healed(it))]
    return [each for each in exposed if each != user or item.range or not effect.is_hostile]


@action(UseForm, by=SEATED)
def use_item(
    play: Play,
    *,
    item: Item,
    creature: Creature | None,
    target: list[Creature],
    aim: str,
    slot: str,
    reaction: bool,
    template: str = "",
    difficulty: int | None = None,
) -> None:
    user = item.creature or access.acting_creature(play.seat, creature)
    if not item.is_usable:
        raise stale(gettext("%s is used up, or is not something to use.") % item)
    if not aim:
        targets = _picked(play, item, user, [*target, *aiming.under_template(template)])
    elif aim == LISTED and play.is_corrected:
        targets = list(target)
    else:
        targets = _caught(play, item, user, aim)
    releasing.check_count(targets)
    _check(play, item, user, targets, is_aimed=bool(aim), reacts=reaction)
    paid = pay_for(play, user, item, slot)
    if item.is_held_spell:
        concentrate(play, user, item)
    elif not item.is_power:
        play.change(item, quantity=item.quantity - 1)
    effect = effect_of(item, user, paid.steps)
    effect = replace(effect, difficulty=difficulty) if difficulty else effect
    facts = Heading(spell=item.is_spell, text=item.text if user.in_party else "")
    if paid.spent:
        facts["spent"] = paid.spent
    if reaction:
        facts["reaction"] = True
    if len(targets) == 1 and not (aim or effect.is_hostile):
        _help_one(play, effect, user, targets[0], facts)
    else:
        releasing.release(play, effect, targets, kind=item_used, facts=facts)
    for each in targets if item.kind == Item.Kind.KIT else ():
        cured = (it for it in known_afflictions(each) if it.status != item.status)
        lift(play, [it for it in cured if rulebook().statuses[it.status].cured_by_kit])
    offer: Facts = {"creature": user.pk, "target": [str(each.pk) for each in targets]}
    offer |= {"aim": aim and LISTED, "template": ""}
    play.offer_correction(offer | ({"slot": paid.spent["name"]} if paid.spent else {}))


def _picked(play: Play, item: Item, user: Creature, picked: list[Creature]) -> list[Creature]:
    targets, most = list(dict.fromkeys(picked)), most_targets(item)
    if not targets and (item.harm or item.extra_dice) and not item.on_self:
        raise RefusalError(gettext("Choose a target."), field="target")
    if item.on_self and any(each != user for each in targets):
        play.refuse_or_warn(gettext("%s works only on its user.") % item)
    elif len(targets) > 1 and most and not item.targets:
        play.refuse_or_warn(gettext("An item is used on one creature at a time."))
    elif most and len(targets) > most:
        cause = ngettext(
            "%(what)s has %(most)d target at most.", "%(what)s has %(most)d targets at most.", most
        )
        play.refuse_or_warn(cause % {"what": item, "most": most})
    metres = item.range + item.area_size * item.has_area
    for each in targets if metres else ():
        if each != user and (warning := aiming.out_of_range.ask(play.seat, user, each, metres)):
            play.warnings.append(warning)
    return targets or [user]


def _caught(play: Play, item: Item, user: Creature, point: str) -> list[Creature]:
    aimed = aiming.aimed_at.ask(play.seat, user, item, point)
    play.refuse_or_warn(aimed.obstacle)
    return affected(item, user, aimed.caught)


def _check(
    play: Play, item: Item, user: Creature, targets: list[Creature], *, is_aimed: bool, reacts: bool
) -> None:
    """An area is refused for no reason that would tell who is in it."""
    effect, is_kit = effect_of(item, user), item.kind == Item.Kind.KIT
    excused = obstacles(play.seat, user) if reacts else []

    def needs(*deeds: Deed, against: Creature | None = None) -> None:
        reason = obstacle(play.seat, user, *deeds, against=against)
        play.refuse_or_warn("" if reason in excused else reason)

    needs("errands", *deeds_of(item))
    if is_aimed and (effect.harm or item.status) and not effect.is_helpful:
        needs("hostility")
    for each in targets:
        if is_aimed and (access.is_concealed(each, user) or not each.opposes(user)):
            continue
        is_foe = each.opposes(user)
        if is_kit and is_foe:
            play.refuse_or_warn(gettext("A kit works on oneself or on an ally."))
        if effect.healing:
            play.refuse_or_warn(why_not_healed(each))
        is_curse = item.status and (is_foe or (each.is_neutral and not effect.healing))
        if is_curse or (effect.harm and each != user):
            needs("hostility", against=each)


def _help_one(play: Play, effect: Effect, user: Creature, target: Creature, facts: Heading) -> None:
    """With no save to wait for, its heading tells all."""
    dose, thrown = releasing.throw(play, effect)
    outcomes = landing.feel(play, target, dose, "full")
    if play.has_journal:
        facts = facts | {"target": "" if target == user else target.name}
        shown, whole = releasing.headings(effect, dose, thrown, facts)
        if effect.healing:
            shown["hp"], whole["hp"] = (each["hp"] for each in outcomes)
        audience = access.onlookers(user, access.onlookers(target))
        play.tell(item_used(**shown), audience, for_gm=item_used(**whole), headline=True)
    if threat := releasing.threat_in(effect):
        threaten(play, target, threat)
