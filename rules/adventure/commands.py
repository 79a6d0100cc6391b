"""Rolls that are written as commands: `[[/check Perception DC 13]]`, and those of Foundry."""

import re

from rules.adventure.amounts import DAMAGE_TYPES, formula_of
from rules.adventure.phrases import Check, Damage, Dice, Phrase, Roll
from rules.adventure.plain import folded
from rules.adventure.skills import ABILITIES, IN_CAPITALS, SAVES, SKILLS
from rules.dice import DiceError, parse_stored

CHECKS = {"check", "test", "skill", "tool", "jet"}
SAVING = {"save", "sauvegarde", "jds", "js"}
ROLLING = {"r", "roll", "gmr", "gmroll", "br", "blindroll", "pr", "publicroll", "sr", "des", "de"}
HARMING = {"damage", "degats", "dmg"}
FOUNDRY_SKILLS = {
    "acr": "Acrobatics",
    "ani": "Animal Handling",
    "arc": "Arcana",
    "ath": "Athletics",
    "dec": "Deception",
    "his": "History",
    "ins": "Insight",
    "itm": "Intimidation",
    "inv": "Investigation",
    "med": "Medicine",
    "nat": "Nature",
    "prc": "Perception",
    "prf": "Performance",
    "per": "Persuasion",
    "rel": "Religion",
    "slt": "Sleight of Hand",
    "ste": "Stealth",
    "sur": "Survival",
    "thief": "Thieves' Tools",
}
DIFFICULTY = re.compile(
    r"(?:\b(?:dc|dd|difficult[yeé])\s?[:=]?\s?|\b)([0-9]{1,2})\b", re.IGNORECASE
)
OPTION = re.compile(
    r"\b(?:(?:format|traits|name|options|basic|showdc|average|rules)[:=][^\s|]++|(?:type|ability"
    r"|skill|tool|formula)[:=])"
    r"|\b(?:long|short|average|basic)\b",
    re.IGNORECASE,
)
SEPARATOR = re.compile(r"\s(?:or|ou)\s|/", re.IGNORECASE)


def phrase_of_command(command: str) -> Phrase | None:
    """None unless all of it is understood: it is then a step. Its place is left at 0."""
    name, _space, rest = command.removeprefix("/").partition(" ")
    name = folded(name)
    if ";" in rest or len(rest) > 200:
        return None
    if name in CHECKS or name in SAVING:
        return roll_of(rest, save=name in SAVING)
    if name in HARMING:
        return _damage(rest)
    return _dice(rest) or _damage(rest) if name in ROLLING else None


def roll_of(words: str, *, save: bool = False) -> Roll | None:
    """From a few words such as "Perception DC 13", which may name any skill."""
    text = OPTION.sub(" ", words).replace("|", " ")
    stated = DIFFICULTY.search(text)
    subjects = " ".join(DIFFICULTY.sub(" ", text, count=1).split())
    if re.search(r"[,0-9=:@]", subjects) or not (subjects or stated):
        return None
    main, *others = (_check(each.strip()) for each in SEPARATOR.split(subjects))
    shown = main.skill if folded(subjects) in FOUNDRY_SKILLS else subjects
    is_short = folded(subjects) in ABILITIES and len(subjects) == 3
    number = "DD" if stated and "dd" in stated[0].lower() else "DC"
    label = f"{subjects.upper() if is_short else shown} {f'{number} {stated[1]}' if stated else ''}"
    return Roll(
        start=0,
        end=0,
        words=label.strip(),
        ability=main.ability,
        skill=main.skill,
        difficulty=int(stated[1]) if stated else None,
        save=save or folded(subjects) in SAVES,
        alternatives=tuple(others),
    )


def _check(subject: str) -> Check:
    first, _space, rest = subject.partition(" ")
    name = folded(first)
    ability = ABILITIES.get(name) or SAVES.get(name) or (name != "per" and IN_CAPITALS.get(name))
    skill = (rest if ability and folded(subject) not in SKILLS else subject).strip("() ")
    skill = FOUNDRY_SKILLS.get(skill, skill)
    usual = SKILLS.get(folded(skill).replace("-", " "))
    if folded(subject) in SKILLS or not ability:
        return Check(usual.ability if usual else None, skill or None)
    return Check(ability, skill or None)


def _dice(written: str) -> Dice | None:
    formula = written.partition("#")[0].strip()
    try:
        parsed = parse_stored(formula)
    except DiceError:
        return None
    is_dice = re.search("[dD][0-9%F]", formula) and not parsed.comment and "[" not in formula
    return Dice(start=0, end=0, words=formula, formula=formula) if is_dice else None


def _damage(written: str) -> Damage | None:
    text = re.sub(r"[\[\]()]", " ", folded(OPTION.sub(" ", written.partition("#")[0])))
    words = re.findall(r"\b[a-z]{2,}\b", text)
    kinds = [DAMAGE_TYPES[word] for word in words if word in DAMAGE_TYPES]
    dice = re.sub(r"\b[a-z]{2,}\b", "", text).strip()
    formula = formula_of(dice) if re.fullmatch(r"[0-9d%+*x -]+", dice) else ""
    if not formula or len(kinds) < len(words):
        return None
    label = " ".join([formula, *re.findall(r"[^\W\d]{2,}", OPTION.sub(" ", written))[: len(words)]])
    return Damage(start=0, end=0, words=label, formula=formula, type=next(iter(kinds), "") or None)
