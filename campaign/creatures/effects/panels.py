"""The dialogs in which a caster chooses targets and a slot, and the GM makes up an effect."""

from typing import TypedDict

from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext

from campaign.content.rulebook import rulebook
from campaign.creatures.damage import consequences
from campaign.creatures.effects import aiming
from campaign.creatures.effects.costs import slots_for, usable_slot, why_unpaid
from campaign.creatures.effects.expecting import chance_to_save
from campaign.creatures.effects.summaries import area_words, known_effect, targets_words
from campaign.creatures.effects.terms import Effect, effect_of, terms_of, terms_words
from campaign.creatures.gear import reach
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.using import affected, deeds_of, most_targets
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import health_of, health_word
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Face, face
from campaign.creatures.statuses.conditions import obstacles, why_unable
from campaign.table.actions import GM, SEATED
from campaign.table.models import Facts, Seat
from campaign.table.panels import fragment, panel
from campaign.table.refusals import RefusalError
from campaign.table.view import View
from campaign.table.wording import distance_words, name_list, percent
from rules.effects import with_more_dice


class Choice(Face):
    note: str
    hidden: bool


class SlotChoice(TypedDict):
    name: str
    left: int
    most: int
    dice: str
    enough: bool
    chosen: bool


def _asked_for(seat: Seat, request: HttpRequest) -> tuple[Item, Creature] | None:
    wanted = request.GET.get("item"), request.GET.get("creature")
    item = next((it for it in reach.usable_items(seat) if str(it.pk) == wanted[0]), None)
    named = next((it for it in access.commanded(seat) if str(it.pk) == wanted[1]), None)
    user = item and (item.creature or named)
    return (item, user) if item and user else None


@fragment("casting", "creatures/effects/cast.html", by=SEATED)
def cast_dialog(view: View, request: HttpRequest) -> Facts:
    seat = view.seat
    if not (asked := _asked_for(seat, request)):
        return {}
    item, user = asked
    effect = known_effect(item, for_gm=seat.is_gm)
    is_hostile = effect.is_hostile or item.is_weapon
    standing = [] if item.on_self else _candidates(seat, effect)
    standing = [each for each in standing if not (item.is_weapon and each == user)]
    likely = [it for it in standing if (it.opposes(user) if is_hostile else _is_friend(it, user))]
    others = [each for each in standing if each not in set(likely)] if likely else []
    aims = item.has_area and not item.is_weapon and aiming.can_aim.ask(seat, user)
    out_of_turn = "" if seat.is_gm else next(filter(None, obstacles(seat, user)), "")
    unable = why_unable(user, "action", *deeds_of(item)) or why_unpaid(user, item)
    return {
        "item": {"id": str(item.pk), "name": item.name, "text": item.text},
        "user": face(user),
        "is_spell": item.is_spell,
        "is_attack": item.is_weapon,
        "terms": capfirst(" · ".join(_all_terms(item, effect, for_gm=seat.is_gm))),
        "unable": unable,
        "out_of_turn": out_of_turn,
        "slots": slot_choices(user, item),
        "likely": [_choice(seat, each, effect) for each in likely or standing],
        "rest": [_choice(seat, each, effect) for each in others],
        "most": most_targets(item),
        "needs_target": is_hostile and not item.on_self,
        "area": aims and {"shape": item.area, "size": item.area_size, "range": item.range},
        "templates": _templates() if seat.is_gm and standing and not item.is_weapon else [],
    }


def _is_friend(creature: Creature, user: Creature) -> bool:
    return creature == user or not (creature.opposes(user) or creature.is_neutral)


def _candidates(seat: Seat, effect: Effect | None = None) -> list[Creature]:
    """Only healing is of use on a foe that is out."""
    heals = bool(effect and effect.healing)
    here = (each for each in access.in_play(seat) if not (each.absent or each.dead))
    return [each for each in here if heals or not each.is_out]


def _all_terms(item: Item, effect: Effect, *, for_gm: bool) -> list[str]:
    words = [
        item.dice if item.is_weapon and rulebook().core.rolls_damage else "",
        *terms_words(terms_of(effect)),
        consequences.in_words(effect.threat) if effect.threat and for_gm else "",
        area_words(item) or (targets_words(item) if item.targets else ""),
        gettext("range %s") % distance_words(item.range) if item.range else "",
        gettext("concentration") if item.is_held_spell else "",
    ]
    return [each for each in words if each]


def slot_choices(user: Creature, item: Item) -> list[SlotChoice]:
    slots, choices = slots_for(user, item), list[SlotChoice]()
    chosen = usable_slot(user, item) or next(iter(slots), None)
    has_more_dice = item.more_dice and (rulebook().core.rolls_damage or not item.is_weapon)
    for slot in slots:
        resource, effect = slot.resource, effect_of(item, user, slot.steps)
        dice = effect.harm[0].formula if effect.harm else effect.healing or effect.temp_hp
        dice = with_more_dice(item.dice, item.more_dice, slot.steps) if item.is_weapon else dice
        choices.append(
            {
                "name": resource.name,
                "left": resource.left,
                "most": resource.most,
                "dice": dice if has_more_dice else "",
                "enough": resource.left >= item.cost_amount,
                "chosen": slot == chosen,
            }
        )
    return choices


def _choice(seat: Seat, creature: Creature, effect: Effect | None = None) -> Choice:
    is_known = seat.is_gm or creature.in_party
    state = health_word(health_of(creature), is_enemy=not creature.in_party)
    note = f"{creature.hp}/{creature.hp_max}" if is_known else state
    if effect and effect.has_save and seat.is_gm:
        chance = percent(chance_to_save(creature, effect.saving, effect.difficulty))
        note += " · " + gettext("saves %s") % chance
    return {**face(creature), "note": note, "hidden": creature.hidden}


def _templates() -> list[Facts]:
    return [
        {"id": each["id"], "words": each["words"], "names": names}
        for each in aiming.laid_templates.ask()
        if (names := name_list(it.name for it in each["creatures"] if aiming.is_exposed(it)))
    ]


@fragment("aimed", "creatures/effects/aimed.html", by=SEATED)
def aimed(view: View, request: HttpRequest) -> Facts:
    """Whom an area would catch, as far as the seat knows."""
    asked, point = _asked_for(view.seat, request), request.GET.get("aim", "")
    if not (asked and point):
        return {}
    item, user = asked
    try:
        found = aiming.aimed_at.ask(view.seat, user, item, point)
    except RefusalError as refusal:
        return {"obstacle": str(refusal)}
    caught = affected(item, user, found.shown)
    friends = [it.name for it in caught if _is_friend(it, user)]
    is_hostile = known_effect(item, for_gm=view.seat.is_gm).is_hostile
    return {
        "is_ready": view.seat.is_gm or not found.obstacle,
        "obstacle": found.obstacle,
        "ids": " ".join(str(each.pk) for each in caught),
        "names": name_list(each.name for each in caught),
        "friends": name_list(friends) if is_hostile else "",
        "is_spell": item.is_spell,
    }


@fragment("effect", "creatures/effects/invent.html", by=GM)
def effect_dialog(view: View, request: HttpRequest) -> Facts:
    standing, templates = _candidates(view.seat), _templates()
    return {
        "likely": [_choice(view.seat, each) for each in standing if each.in_party],
        "rest": [_choice(view.seat, each) for each in standing if not each.in_party],
        "templates": templates,
        "laid": templates[0]["id"] if templates and "laid" in request.GET else "",
    }


panel("effect", "creatures/effects/button.html", slot="moves", order=35, by=GM)
