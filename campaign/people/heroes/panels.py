"""The heroes that wait for the GM, and what each is and would become."""

from collections.abc import Iterable, Iterator
from typing import Any, TypedDict

from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.content import shelf
from campaign.content.rulebook import rulebook
from campaign.creatures.emblems.guessing import ADVENTURERS, EMBLEMS, guess
from campaign.creatures.money.coins import currency, words
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_label, naming
from campaign.creatures.sheets.models import ABILITY_FIELDS
from campaign.people.heroes.fitting import Fitted, fitted
from campaign.people.heroes.models import HeroOffer
from campaign.people.heroes.offers import unknown_lines, waiting_offers
from campaign.people.heroes.steps import armour_label, value_on_the_core
from campaign.table.actions import GM, PLAYERS
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.view import View, section
from campaign.table.wording import in_language, signed
from rules.armour import defence_in, scaled_defence
from rules.growth import training_bonus
from rules.packs import HeroSpec, ItemSpec
from rules.packs.sheets import SkillSpec


class Waiting(TypedDict):
    id: str
    name: str
    player: str


@section("hero_offers")
def offers_section(view: View) -> list[Waiting]:
    return [
        {"id": str(each.pk), "name": str(each), "player": each.seat.name}
        for each in waiting_offers(view.seat)
        if view.seat.is_gm or each.seat_id == view.seat.pk
    ]


def offer_named(view: View, wanted: object) -> HeroOffer | None:
    return next((each for each in waiting_offers(view.seat) if str(each.pk) == wanted), None)


@fragment("hero-offer", "people/heroes/offer.html", by=GM)
def offer_preview(view: View, request: HttpRequest) -> Facts:
    if (offer := offer_named(view, request.GET.get("id"))) is None:
        return {}
    fit = fitted(offer)
    hero, concept = fit.hero, in_language(fit.hero.concept)
    return {
        "id": str(offer.pk),
        "name": str(offer),
        "concept": concept,
        "player": offer.seat.name,
        "has_portrait": bool(offer.portrait),
        "emblem": hero.emblem if hero.emblem in EMBLEMS else guess(concept) or ADVENTURERS[0],
        "figures": list(_figures(fit)),
        "remarks": [*unknown_lines(fit.unknown), *_remarks(view, hero)],
        "lists": [(title, names) for title, names in _lists(hero) if names],
    }


def _figures(fit: Fitted) -> Iterator[tuple[str, str, str]]:
    """Each with what the file says, and what the sheet will."""
    book, was, hero = rulebook(), fit.brought, fit.hero
    core, level = book.core, hero.level or int(bool(book.levels))
    keys: Iterable[Any] = ABILITY_FIELDS
    for key in keys:
        value = value_on_the_core(hero, key)
        here = _rated(value if core.has_scores or core.low_is_best else None, core.modifier(value))
        yield ability_label(naming(), key), _rated(was.scores.get(key), was.modifier(key)), here
    yield _("HP"), str(was.hp), str(hero.hp)
    agility, defence = hero.modifier("agi"), _worn_defence(hero)
    printed = _("defence %d") % defence
    if hero.armour_class is not None:
        printed = _("AC %d") % hero.armour_class
        defence = scaled_defence(core, defence_in(hero.armour_class, agility))
    shown = core.bare_goal + agility + defence if core.dodges else max(0, defence)
    yield armour_label(), printed, str(shown)
    if level:
        yield _("Level"), str(was.level or "—"), str(level)
    if was.money:
        brought = fit.purse.words(was.money, (get_language() or "")[:2])
        yield _("Purse"), brought, words(hero.money) if currency() else "—"


def _rated(value: int | None, modifier: int) -> str:
    return signed(modifier) if value is None else f"{value} ({signed(modifier)})"


def _things(hero: HeroSpec) -> list[ItemSpec]:
    return [*hero.gear, *(shelf.entry_of("items", key) for key in hero.carries)]


def _worn_defence(hero: HeroSpec) -> int:
    worn = [each for each in _things(hero) if each.equipped]
    best = (
        max((it.bonus for it in worn if it.kind == kind), default=0)
        for kind in ("armour", "shield")
    )
    return hero.defence + sum(best)


def _remarks(view: View, hero: HeroSpec) -> Iterator[str]:
    core = rulebook().core
    low, high = map(core.modifier, core.ability_range)
    keys: Iterable[Any] = ABILITY_FIELDS
    if capped := [
        ability_label(naming(), it) for it in keys if not low <= hero.modifier(it) <= high
    ]:
        yield _("Brought within this core’s range: %s.") % ", ".join(capped)
    weapons = (it for it in _things(hero) if it.kind in ("melee", "ranged", "attack_spell"))
    if not core.rolls_damage and any(each.dice for each in weapons):
        yield _("On this core, a weapon’s damage dice are not rolled.")
    if access.party(view.seat).where(name=in_language(hero.name)):
        yield _("Someone in the party already has this name.")


def _lists(hero: HeroSpec) -> Iterator[tuple[str, list[str]]]:
    def named(kind: str, keys: Iterable[str]) -> list[str]:
        return [in_language(shelf.names_of(kind)[key]) for key in keys]

    yield _("Skills"), [f"{in_language(it.name)} {signed(_total(hero, it))}" for it in hero.skills]
    saves = (f"{ability_label(naming(), key)} {signed(it)}" for key, it in hero.saves.items())
    trained = (ability_label(naming(), key) for key in hero.trained_saves if key not in hero.saves)
    yield _("Saves"), [*saves, *trained]
    yield _("Attacks per turn"), [str(hero.attacks_per_turn)] * (hero.attacks_per_turn > 1)
    yield _("Gear and spells"), [_thing_words(each) for each in _things(hero)]
    yield _("Resources"), [f"{in_language(it.name)} ×\u00a0{it.most}" for it in hero.resources]
    yield (
        _("Traits"),
        [
            *(in_language(each.name) for each in hero.traits),
            *([_("Can start a psychic duel")] if hero.psychic else []),
        ],
    )
    yield _("Resistances"), named("damage_types", hero.resistances)
    yield _("Vulnerabilities"), named("damage_types", hero.vulnerabilities)
    yield (
        _("Immunities"),
        [
            *named("damage_types", hero.immune_to_types),
            *named("statuses", hero.immune_to_statuses),
        ],
    )
    yield _("Saved rolls"), [in_language(each.name) for each in hero.rolls]


def _total(hero: HeroSpec, skill: SkillSpec) -> int:
    """As the sheet will show it."""
    core = rulebook().core
    training = training_bonus(core, hero.level) if skill.trained else 0
    added = training + (int(not skill.trained) if skill.bonus is None else skill.bonus)
    if skill.total is not None:
        added = skill.total - hero.modifier(skill.ability)
    return added + (
        0 if core.low_is_best else core.modifier(value_on_the_core(hero, skill.ability))
    )


def _thing_words(item: ItemSpec) -> str:
    bonus = item.bonus if item.to_hit is None else item.to_hit
    figures = ", ".join(filter(None, (signed(bonus) if bonus else "", item.dice, item.harm)))
    count = f" ×\u00a0{item.quantity}" if item.quantity != 1 else ""
    return in_language(item.name) + count + (f" ({figures})" if figures else "")


panel("hero-offers", "people/heroes/offers.html", slot="alerts", order=12, by=GM)
panel("my-hero-offer", "people/heroes/waiting.html", slot="play", order=19, by=PLAYERS)
