"""A creature's figures in an import's preview, as they will play on the table's core."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaign.content.rulebook import rulebook
from campaign.content.stat_blocks import FIGURES
from campaign.creatures.sheets.abilities import ability_label, naming
from campaign.creatures.sheets.working import edge_words
from campaign.library.importers.findings import Gap
from campaign.table.models import Facts
from campaign.table.wording import distance_words, in_language, signed
from rules.armour import scaled_defence
from rules.attacks import PRINTED_ABILITIES, USUAL_ABILITY
from rules.cores import Core
from rules.difficulty import fitted
from rules.modifiers import Modifier
from rules.packs import CreatureSpec, ItemSpec
from rules.stat_blocks.printed import ABILITIES, ESSENTIAL

ARROW = "\u00a0→\u00a0"


def creature_lines(creature: CreatureSpec) -> list[str]:
    """Its defences, its abilities, then its attacks."""
    core = rulebook().core
    speed = _("speed %(speed)s") % {"speed": distance_words(creature.speed)}
    gear = [f"{in_language(it.name)} {item_figures(it, creature)}".strip() for it in creature.gear]
    if creature.attacks_per_turn > 1:
        gear.insert(0, _("%d attacks a turn") % creature.attacks_per_turn)
    lines = (
        [_("%d HP") % creature.hp, _defence(creature, core), speed],
        list(_abilities(creature, core)),
        gear,
    )
    return [" · ".join(line) for line in lines if line]


def _defence(creature: CreatureSpec, core: Core) -> str:
    bare, printed = core.bare_goal + creature.modifier("agi"), creature.armour_class
    defence = creature.defence if printed is None else printed - bare
    if core.dodges:
        return _("AC\u00a0%d") % (bare + defence)
    defence = max(0, defence) if printed is None else scaled_defence(core, defence)
    own = f"{_(core.defence_name)}\u00a0{defence}"
    return own if printed is None else _("AC\u00a0%d") % printed + ARROW + own


def _abilities(creature: CreatureSpec, core: Core) -> Iterator[str]:
    low, high = core.ability_range
    for key in (each for each in ABILITIES if each in {*creature.scores, *creature.modifiers}):
        score, modifier = creature.scores.get(key), creature.modifier(key)
        value = max(low, min(high, core.value_for(modifier)))
        if core.has_scores:
            words = f"{score or value}\u00a0({signed(modifier)})"
        else:
            words = (f"{score}{ARROW}" if score else "") + (
                signed(value) if low < 0 else str(value)
            )
        yield f"{ability_label(naming(), key)}\u00a0{words}"


def item_figures(item: ItemSpec, owner: CreatureSpec | None = None) -> str:
    is_weapon = item.kind in ("melee", "ranged")
    damage = " + ".join(each for each in (item.dice, item.extra_dice) if each)
    if is_weapon and damage and item.whole_damage and not rulebook().core.rolls_damage:
        damage = f"{item.dice}{ARROW}" + _("damage by the total")
    figures = [
        f"×\u00a0{item.quantity}" if item.quantity != 1 else "",
        _to_hit(item, owner),
        damage if is_weapon else item.dice,
    ]
    if item.saving and item.difficulty:
        save, difficulty = (
            _("%(ability)s save, DC\u00a0%(difficulty)s"),
            _difficulty(item.difficulty),
        )
        figures += [
            save % {"ability": ability_label(naming(), item.saving), "difficulty": difficulty},
            item.harm,
        ]
    return ", ".join(filter(None, figures))


def _to_hit(item: ItemSpec, owner: CreatureSpec | None) -> str:
    """Where dice are compared with an ability, the rest of a printed total becomes edge."""
    core = rulebook().core
    if item.to_hit is None:
        return signed(item.bonus) if item.bonus else ""
    if not (core.low_is_best and owner and item.kind in USUAL_ABILITY):
        return signed(item.to_hit)
    low, high = map(core.modifier, core.ability_range)
    suited: Sequence[Any] = [item.ability] if item.ability else PRINTED_ABILITIES[item.kind]
    best = max(suited if item.whole_damage else suited[:1], key=owner.modifier)
    rest = item.to_hit - max(low, min(high, owner.modifier(best)))
    edge = core.edge([Modifier("weapon", value=rest)])
    words = [ability_label(naming(), best), *([edge_words()[edge].lower()] if edge else ())]
    return signed(item.to_hit) + ARROW + ", ".join(words)


def _difficulty(written: int) -> str:
    goal, edge = fitted(rulebook().core, written)
    if goal is not None:
        return str(written) if goal == written else f"{written}{ARROW}{goal}"
    edges = {
        1: _("Advantage"),
        0: _("Plain roll"),
        -1: _("Disadvantage"),
        -2: _("Double disadvantage"),
    }
    return f"{written}{ARROW}{edges[min(edge, 1)].lower()}"


def gap_fields(gap: Gap) -> Facts:
    """The fields in which the GM types what a block lacks."""
    labels = FIGURES | {"speed": _("Speed (m)")}
    fields = [
        {"key": key, "label": labels[key], "value": value, "is_needed": key in ESSENTIAL}
        for key, value in gap.typed.items()
    ]
    return {"id": gap.id, "title": gap.title, "fields": fields, "mistakes": gap.mistakes}
