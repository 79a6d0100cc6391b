"""What an effect does, whether it comes from an item or the GM makes it up, and that in words."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.prompts.models import Consequence
from campaign.creatures.sheets.abilities import Naming, ability_label, ability_part, naming
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.working import edge_words
from campaign.creatures.statuses.lifetime import end_after
from campaign.table.wording import in_language
from rules.attacks import USUAL_ABILITY
from rules.difficulty import Fitted, fitted
from rules.effects import own_difficulty, with_more_dice
from rules.packs import Text

KIT_HEALS = "1d6"

_fitted = lru_cache(maxsize=64)(fitted)


class Damage(NamedTuple):
    formula: str
    type: str = ""


@dataclass(frozen=True)
class Effect:
    name: str = ""
    source: Creature | None = None
    harm: tuple[Damage, ...] = ()
    healing: str = ""
    temp_hp: str = ""
    saving: str = ""  # The ability of its save, if it allows one.
    difficulty: int = 0  # For a d20. 0 is the table's usual one.
    half: bool = False
    threat: Consequence | None = None  # The status that it gives.

    @property
    def has_save(self) -> bool:
        """Nobody saves against healing."""
        return bool(self.saving and (self.harm or self.threat))

    @property
    def is_hostile(self) -> bool:
        return bool(self.harm) or self.has_save

    @property
    def is_helpful(self) -> bool:
        return bool(self.healing or self.temp_hp) and not self.is_hostile


def at_this_table(difficulty: int) -> Fitted:
    return _fitted(rulebook().core, difficulty or None)


def harm_of(*parts: tuple[str, str]) -> tuple[Damage, ...]:
    """From formulas and types, of which any may be empty. A type that the table lacks is none."""
    known = rulebook().damage_types
    return tuple(Damage(dice, kind if kind in known else "") for dice, kind in parts if dice)


def status_for(status: str, turns: int, until: str, *, is_open: bool) -> Consequence | None:
    """With no end of its own, it lasts as the status says, unless it `is_open`."""
    if not status:
        return None
    threat, known = Consequence(effect="status", status=status), rulebook().statuses.get(status)
    if turns or until or is_open:
        return {**threat, "turns": turns, "until": until} if until else {**threat, "turns": turns}
    return {**threat, **end_after(known.lasts if known else None)}


def effect_of(item: Item, user: Creature | None, steps: int = 0) -> Effect:
    """A weapon's is what follows its hit. `steps` is how much higher a slot pays for it."""
    repeats = item.repeats_save and bool(item.saving)
    threat = status_for(item.status, item.turns, item.until, is_open=item.is_held_spell or repeats)
    if threat:
        threat["spell_id"] = str(item.pk) if item.is_held_spell else None
    if threat and repeats:
        threat["saving"] = item.saving
    difficulty = item.difficulty
    if item.own_difficulty and user:
        difficulty = own_difficulty(_modifier(item, user), user.training(rulebook().core))
    if item.is_weapon:
        harm, healing, temp_hp = harm_of((item.harm, item.harm_type)), "", ""
    else:
        formulas = [item.harm, item.dice or KIT_HEALS * (item.kind == Item.Kind.KIT), item.temp_hp]
        first = next((at for at, formula in enumerate(formulas) if formula), 0)
        formulas[first] = with_more_dice(formulas[first], item.more_dice, steps)
        harm = harm_of((formulas[0], item.harm_type), (item.extra_dice, item.extra_type))
        healing, temp_hp = formulas[1:]
        if healing and item.adds_ability and user and (added := _modifier(item, user)):
            healing += f" {'+' if added > 0 else '-'} {abs(added)}"
    save = item.saving, difficulty, item.half
    return Effect(item.name, user, harm, healing, temp_hp, *save, threat)


def _modifier(item: Item, user: Creature) -> int:
    ability = item.ability or USUAL_ABILITY.get(item.kind) or USUAL_ABILITY["attack_spell"]
    return ability_part(rulebook().core, user, ability).value


class Terms(Naming, total=False):
    """An effect's figures, as an entry stores them."""

    harm: list[tuple[str, Text]]  # Formulas, and the names of their types.
    healing: str
    temp_hp: str
    saving: str
    difficulty: int | None
    edge: int  # It stands for the difficulty, on a core that has none.
    half: bool


def name_of_type(key: str) -> Text:
    kind = rulebook().damage_types.get(key)
    return kind.name if kind else ""


def terms_of(effect: Effect, *, with_difficulty: bool = True) -> Terms:
    harm = [(each.formula, name_of_type(each.type)) for each in effect.harm]
    terms = Terms(harm=harm, healing=effect.healing, temp_hp=effect.temp_hp)
    if effect.has_save:
        terms = {**terms, **naming(), "saving": effect.saving, "half": effect.half and bool(harm)}
    if effect.has_save and with_difficulty:
        difficulty, terms["edge"] = at_this_table(effect.difficulty)
        terms["difficulty"] = difficulty or rulebook().core.difficulty
    return terms


def terms_words(terms: Terms, *, with_types: bool = True) -> list[str]:
    """Such as "3d6 flame" and "DEX DC 13, half"."""
    harm = (typed(formula, name if with_types else "") for formula, name in terms.get("harm", ()))
    healing, temp_hp = terms.get("healing"), terms.get("temp_hp")
    words = [
        " + ".join(harm),
        gettext("heals %s") % healing if healing else "",
        gettext("%s temporary HP") % temp_hp if temp_hp else "",
        _save_words(terms) if "saving" in terms else "",
    ]
    return [each for each in words if each]


def typed(damage: object, type_name: Text) -> str:
    return f"{damage} {in_language(type_name).lower()}".strip()


def _save_words(terms: Terms) -> str:
    ability, difficulty = ability_label(terms, terms["saving"]), terms.get("difficulty")
    if difficulty:
        words = [f"{ability} {gettext('DC %d') % difficulty}"]
    else:
        words = [gettext("%s save") % ability]
    words += [edge_words()[edge].lower()] if (edge := terms.get("edge")) else []
    return ", ".join([*words, gettext("half")] if terms["half"] else words)
