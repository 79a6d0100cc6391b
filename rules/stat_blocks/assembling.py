"""One stat block from its parts in words, whatever format they came from."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules.folding import folded
from rules.stat_blocks.abilities import Abilities
from rules.stat_blocks.attacks import (
    MULTIATTACK,
    OPENS_ATTACK,
    attack_in,
    routine_in,
    short_attack,
    short_attacks,
)
from rules.stat_blocks.effects import SAVE, power_in
from rules.stat_blocks.figures import armour_class_in, hit_points_in, metres_in
from rules.stat_blocks.printed import CAIRN_ABILITIES, Passage, Power, Skill, StatBlock, Term, Uses
from rules.stat_blocks.words import ABILITY, CONDITION, DAMAGE_TYPE, PHYSICAL, pattern

LONGEST_FIGURE = 1000
LONGEST_PASSAGE = 10_000
MOST_PASSAGES = 200
BONUS = re.compile(r"([^\W\d][^-+0-9,;:()]{1,40}+(?:-[^\W\d]++)?)[ :]*+([-+] ?[0-9]{1,2})(?![0-9])")
DARKVISION = pattern(r"(?:darkvision|vision dans le noir|vision nocturne)[ :(]*+([0-9][^;]{0,12})")
BLINDSIGHT = pattern("blindsight|truesight|vision (?:aveugle|parfaite|véritable|lucide)")
CHALLENGE = re.compile(r"[0-9]{1,2}(?:[/⁄.][0-9]{1,3})?")
EXPERIENCE = pattern(
    r"(?<![\w/])([0-9][0-9, ]{0,8}) ?(?:xp|px)|(?:xp|px) ([0-9](?:[, ]?[0-9]){0,6})"
)
QUALIFIED = pattern(
    r"\b(?:from|non-? ?magi\w+|magi\w+|that|except|while|weapons?|attacks?|attaques?|armes?|sauf"
    r"|qui)\b|\("
)
FILLER = pattern(
    r"^(?:and|et|or|ou) |^(?:dégâts )?(?:de |d')|^dégâts | damage$|^(?:none|aucune?|[-–—])$"
)
USES = pattern(
    r" ?\((?=[^()]*(?:recharge\D{0,6}(?P<face>[2-6])|(?P<most>[0-9]{1,2}) ?(?:/|per"
    r"|fois par) ?(?:day|jour)"
    r"|(?P<short>(?:short|court))|(?P<long>long rest|repos long)))[^()]*\)"
)
HIT_DEALS = pattern(r"(?:hit|touché) ?: ?(?:[0-9]|[^.]{0,60}(?:damage|dégâts))")
CHOICE_OF_BREATHS = pattern(r"following|suivant")


def assembled(
    name: str, figures: Mapping[str, str], abilities: Abilities, passages: Sequence[Passage]
) -> StatBlock:
    """`figures` are by the keys of `words.LABELS`, plus "description"."""
    figures = {kind: text[:LONGEST_FIGURE].strip(" ,;") for kind, text in figures.items() if text}
    block = StatBlock(
        name=name,
        description=figures.get("description", ""),
        scores=abilities.scores,
        modifiers=abilities.modifiers,
        saves=dict(abilities.saves),
        at_odds=abilities.at_odds,
        labelled=figures,
    )
    _read_figures(block, figures)
    _read_defences(block, figures)
    for text in _with_short_attacks(figures):
        block.attacks += short_attacks(text, is_cairn=block.is_cairn)
    shared = ""
    for passage in passages[:MOST_PASSAGES]:
        shared = _read_passage(block, passage._replace(text=passage.text[:LONGEST_PASSAGE]), shared)
    routines = (routine_in(each.text) for each in block.traits if MULTIATTACK.match(each.name))
    _read_routine(block, next(filter(None, routines), []))
    return block


def _read_routine(block: StatBlock, routine: list[tuple[int, str]]) -> None:
    """Each weapon gets its count if the Multiattack names one for every attack."""
    block.attacks_per_turn = sum(count for count, _words in routine) or 1
    stems = [folded(each.name).partition(" (")[0].rstrip("sx") for each in block.attacks]
    counts: dict[int, int] = {}
    for count, words in routine:
        named = [
            at
            for at, stem in enumerate(stems)
            if f" {stem}" in folded(f" {words}").replace("'", " ")
        ]
        if len(named) != 1 or re.search(r"\bo[ru]\b", words):
            return
        counts[named[0]] = counts.get(named[0], 0) + count
    block.attacks = [replace(it, per_turn=counts.get(at, 0)) for at, it in enumerate(block.attacks)]


def _read_figures(block: StatBlock, figures: Mapping[str, str]) -> None:
    hit_dice = re.search(
        r"[0-9]{1,3}d[0-9].*|(?<=\()[0-9]+(?= ?(?:hp|pv))", figures.get("hit_dice", "")
    )
    block.hp = hit_points_in(figures.get("hp") or (hit_dice[0] if hit_dice else ""))
    block.armour_class = armour_class_in(figures.get("armour_class", ""))
    block.speed = metres_in(figures.get("speed", ""))
    armour = armour_class_in(figures.get("armour", ""))
    if armour and armour > 5 and "armour_class" not in figures:  # Cairn's stops at 3.
        block.armour_class = armour
    elif "armour_class" not in figures and not block.modifiers:
        has_own_figures = block.scores or armour is not None or "attacks" in figures
        block.is_cairn = bool(has_own_figures) and block.scores.keys() <= {*CAIRN_ABILITIES}
        block.armour = armour or 0
    for word, total in BONUS.findall(figures.get("saves", "")):
        if key := ABILITY.whole(word.strip(" .")):
            block.saves[key] = int(total.replace(" ", ""))
    skills = BONUS.findall(figures.get("skills", ""))
    block.skills = [Skill(word.strip(), int(total.replace(" ", ""))) for word, total in skills]
    if darkvision := DARKVISION.search(figures.get("senses", "")):
        block.darkvision = metres_in(darkvision[1]) or 0
    block.blindsight = bool(BLINDSIGHT.search(figures.get("senses", "")))
    if challenge := CHALLENGE.match(figures.get("challenge", "")):
        fractions = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}
        block.challenge = fractions.get(challenge[0], challenge[0]).replace("⁄", "/")
        if worth := EXPERIENCE.search(figures["challenge"], challenge.end()):
            block.experience = int(re.sub("[, ]", "", worth[1] or worth[2]))


def _read_defences(block: StatBlock, figures: Mapping[str, str]) -> None:
    lists = {
        "resistances": block.resistances,
        "vulnerabilities": block.vulnerabilities,
        "immunities": block.immune_to_types,
        "conditions": block.immune_to_conditions,
    }
    for kind, terms in lists.items():
        for group in figures.get(kind, "").split(";"):
            for word in _always(group, block.unplayed):
                if kind in ("immunities", "conditions") and (key := CONDITION.whole(word)):
                    block.immune_to_conditions.append(Term(key, word))
                else:
                    terms.append(Term(DAMAGE_TYPE.whole(word) or "", word))


def _always(group: str, unplayed: list[str]) -> Iterator[str]:
    """The words of a list, but those that hold only sometimes, as against ordinary weapons."""
    if qualified := QUALIFIED.search(group):
        physical = (it for key, it in DAMAGE_TYPE.within(group) if key in PHYSICAL)
        start = min([qualified.start(), *(each.start() for each in physical)])
        start = group.rfind(",", 0, start) + 1
        unplayed.append(group[start:].strip())
        group = group[:start]
    for word in re.split(r",| and | et ", group.lower()):
        if word := FILLER.sub("", word.strip(" .[]")):
            yield word


def _with_short_attacks(figures: Mapping[str, str]) -> Iterator[str]:
    """Attacks may follow the last figure of a line, as in "AC 13, HP 10, bite +4 (1d6)"."""
    for kind in ("armour_class", "hp", "speed"):
        if after := re.search(r"(?:[,;]|\.(?<!ft\.)) (?![^()]*\))(.*)", figures.get(kind, "")):
            yield after[1]
    yield figures.get("attacks", "")


def _uses(name: str) -> Uses | None:
    if not (found := USES.search(name)):
        return None
    bare = (name[: found.start()] + name[found.end() :]).strip()
    if found["most"]:
        return Uses(bare, max(1, int(found["most"])), "dawn")
    recharge = int(found["face"]) if found["face"] else None
    return Uses(bare, 1, "night" if found["long"] else "short", recharge)


def _read_passage(block: StatBlock, passage: Passage, shared: str) -> str:
    """`shared` names the uses that several breaths draw on. It gives those for the next one."""
    name, text, part = passage
    if not name:
        block.notes = f"{block.notes}\n{text}".strip()
        return ""
    uses = _uses(name)
    block.uses += [uses] if uses else []
    bare, cost = (uses.name, uses.name) if uses else (name, "")
    if found := attack_in(bare, text):
        block.attacks.append(replace(found[0], cost=cost))
        if found[1]:  # Any further paragraph is about something else.
            block.notes = "\n".join([block.notes, *text.split("\n")[1:]]).strip()
        else:
            block.traits.append(passage)
        lacks_save = SAVE.search(text) and not found[0].rider
        lacks_damage = not found[0].damage and HIT_DEALS.search(text)
        block.unplayed += [name] if lacks_save or lacks_damage else []
        return ""
    block.traits.append(passage)
    if part != "traits" and not block.is_cairn and (short := short_attack(f"{bare} {text}")):
        block.attacks.append(replace(short, name=bare, cost=cost))
    elif MULTIATTACK.match(name):
        block.unplayed += [] if routine_in(text) else [name]
    elif OPENS_ATTACK.match(text):
        block.unplayed.append(name)
    elif part in ("actions", "") and not block.is_cairn and (effect := power_in(text)):
        if part or uses or shared:  # Or it may be a trait, which nobody chooses to use.
            is_breath = re.search("(?i)breath|souffle", name)
            block.powers.append(Power(bare, effect, cost or (shared if is_breath else "")))
    elif uses and CHOICE_OF_BREATHS.search(text):
        return uses.name
    return shared
