"""Dice, damage and coins."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from rules.adventure.phrases import Damage, Dice, Loot, Roll
from rules.adventure.plain import Prose, any_of
from rules.dice import DiceError, parse_stored
from rules.money import USUAL_COIN_NAMED

_NUMBERS = (
    "one un une, two deux, three trois, four quatre, five cinq, six, seven sept, eight huit,"
    "nine neuf, ten dix, eleven onze, twelve douze, thirteen treize, fourteen quatorze,"
    "fifteen quinze, sixteen seize, seventeen dix-sept, eighteen dix-huit, nineteen dix-neuf,"
    "twenty vingt"
)
NUMBERS = {word: at for at, words in enumerate(_NUMBERS.split(","), 1) for word in words.split()}
NUMBERS |= {"thirty": 30, "trente": 30, "forty": 40, "quarante": 40, "fifty": 50, "cinquante": 50}
NUMBER_WORD = any_of(",".join(NUMBERS))
_DIE = r"[0-9]{0,3}d(?:[0-9]{1,4}|%)"
_SIGN = r"(?:[ ]?[+x*][ ]?|-|[ ]-[ ](?=[0-9]++\)))"  # With spaces, a dash may be punctuation.
DICE = rf"{_DIE}(?:{_SIGN}(?:{_DIE}|[0-9]{{1,4}}(?:[, ]000)?)(?![0-9])){{0,4}}"
_TYPES = {
    "bludgeoning": "bludgeoning, bludgeon, falling, fall, crushing, contondant, contondants, chute",
    "piercing": "piercing, perforant, perforants, percant, percants",
    "slashing": "slashing, tranchant, tranchants",
    "flame": "fire, flame, feu, flamme, flammes",
    "lightning": "lightning, electricity, electric, foudre, electricite, electriques",
    "frost": "cold, frost, froid, givre",
    "acid": "acid, acide",
    "poison": "poison",
    "enchantment": "magic, magical, enchantment, magiques, magie, enchantement",
    "terror": "terror, terreur",
    "": "force, necrotic, radiant, psychic, thunder, sonic, mental, necrotiques, radiants,"
    " psychiques, tonnerre",
}
DAMAGE_TYPES = {name: key for key, names in _TYPES.items() for name in names.split(", ")}
_TYPE = any_of(",".join(DAMAGE_TYPES))
_HARM = r"(?:damages?|dmg|degats?|dommages?|dm|dgts?)"
_ABILITY = r"(?:str|dex|con|int|wis|wil|cha|strength|dexterity|constitution)"
AMOUNT = re.compile(
    rf"""(?<![\w/.+])(?=[0-9d])
    (?:(?P<mean>[0-9]{{1,3}})\s?\(\s?(?P<rolled>{DICE})\s?\)|(?P<dice>{DICE})|(?P<flat>[0-9]{{1,3}}))
    (?!\w|[.,][0-9])
    (?P<harm>\)?\s++(?:points?\s(?:of|de)\s++|de\s(?=d))?(?:(?!{_ABILITY}\b)(?P<adjective>[a-z]++)\s++)??
        {_HARM}\b(?:\s++(?:de\s++|d')?(?P<after>{_TYPE})\b)?
      |\s(?P<alone>{_TYPE})\b(?!\s(?!(?:to|on|and|or|if|per|for|each|in)\b)[a-z]))?""",
    re.VERBOSE,
)
DEALS = re.compile(
    r"\b(?:tak|took|deal|suffer|inflict|subi|inflig|rec[oe]i|pren|caus|encaiss)\w*\s(?:\w+\s){0,2}$"
)
HARM_BEFORE = re.compile(rf"\b{_HARM}\s?[:(]?\s?$")
ROLLED = re.compile(
    r"\b(?:roll\w*|lance\w*|jet\w*|tire\w*|for|pendant|after)\s(?:an?\s|un\s|the\s|le\s)?$"
)
A_FIGURE = re.compile(
    r"\b(?:hp|pv|hd|dv|hit points|hit dice|points de vie|des de vie)\W{0,3}(?:\d++\s?\(?)?$"
)
HALF = re.compile(
    r"\bhalf\s(?:as much|damage|dmg|on|that|if|with|for|of (?:that|the damage)|the damage)\b"
    r"|\b(?:for|or|takes?)\shalf\b(?![- ](?:an?|speed|its|their)\b)|\bhalve[sd]\b|\bhalf[.)]"
    r"|\bhalf$|1/2\s(?:dam|deg|dm|on|si)|\bmoitie\b(?! de (?:sa|leur|la) vitesse)"
    r"|\bdemi[- ](?:degats|dm|dommages)|\bdivis\w+ par (?:2|deux)"
)
FAILING = re.compile(
    r"\b(?:fail\w*|echec|echou\w*|rat(?:e|ent|ee|es)|sinon|sans quoi|otherwise|sous peine)\b"
)
OR_ELSE = re.compile(r"\b(?:or|ou|to avoid|pour (?:eviter|ne pas)|against|contre)\b")
AVOIDS = re.compile(r"\b(?:negates?|avoids?|annule|evite[r]?|unless|a moins|sauf)\b")
MONEY = re.compile(
    rf"""(?<![\w/.,-])(?:(?P<dice>{DICE})
      |(?P<count>[0-9]{{1,3}}(?:[, .][0-9]{{3}}){{1,2}}|[0-9]{{1,7}})
      |(?P<word>{NUMBER_WORD})(?=\s))\)?\s?
    (?:(?P<short>gp|po|sp|pa|cp|pc|ep|pe|pp)\b(?!')
      |(?P<metal>gold|silver|copper|electrum|platinum)
        (?:\s(?:pieces?|coins?)\b
          |(?![\w-]|[ ](?!(?:each|and|or|reward|to|for|in|if|from|as|on|apiece)\b)[a-z]))
      |pieces?\s(?:d'|de\s)(?P<french>or|argent|cuivre|electrum|platine)\b)""",
    re.VERBOSE,
)
A_PRICE = re.compile(
    r"\b(?:costs?|costing|prices?d?|fee|toll|tax|fined?|bribed?|charges?|demands?|asks?|wants|owes?"
    r"|(?:must|to) pay|stole|coute\w*|prix|tarif|peage|amende|exige\w*|reclame\w*|demande(?:nt)?"
    r"|pot-de-vin|(?:faut|doivent|doit) payer)\b(?! (?:[a-z]++ ){1,3}(?:worth|valant))[^,;]{0,30}$"
    r"|\b(?:sell|sold|buy|bought|rent|heal|vend|achet|lou[ea])\w*\b.{0,60}"
    r"(?:\b(?:for|at|pour|a)\s|\()$"
    r"|(?:^\W*+(?:for|pour)|\b(?:contre|moyennant|doit|exchange for|(?:est|sont) a"
    r"|(?:entry|admission|passage|room) is))\s$",
    re.DOTALL,
)
A_RATE = re.compile(
    r"\s?(?:/|per\s|par\s|an?\s|la\s)(?:night|day|week|nuit|jour|semaine|mug|meal)"
    r"|\s(?:each|apiece|chacune?|piece|l'unite)\)"
)
# In capitals, PC, PE and PA are as often characters or points, unless money is spoken of.
OF_MONEY = re.compile(
    r"[0-9] ?(?:po|gp)\b|\b(?:trouv|contien|conten|coffre|bourse|tresor|butin|poche|recompense)"
)


@lru_cache(maxsize=512)
def formula_of(dice: str) -> str:
    """Empty if it cannot be rolled."""
    formula = re.sub(r"(?<![0-9])d", "1d", re.sub("[ ,]", "", dice).replace("x", "*"))
    try:
        parse_stored(formula)
    except DiceError:
        return ""
    return formula


def mean_of(formula: str) -> int:
    """Of a count such as 2d4+1, rounded."""

    def mean(term: str) -> float:
        factor = 1.0
        for each in term.split("*"):
            count, is_dice, sides = each.replace("%", "100").partition("d")
            factor *= int(count) * ((int(sides) + 1) / 2 if is_dice else 1)
        return factor

    return max(1, int(sum(map(mean, re.findall(r"[-+]?[^-+]+", formula))) + 0.5))


def dice_in(prose: Prose) -> Iterator[Dice | Damage]:
    """Their places are indexes of the prose, as are those of the functions below."""
    for match in AMOUNT.finditer(prose.text):
        dice, (start, end) = match["rolled"] or match["dice"], match.span()
        if not dice and not match["harm"]:
            continue
        before = prose.text[max(0, start - 40) : start]
        formula = formula_of(dice) if dice else match["flat"]
        if not formula or A_FIGURE.search(before):
            continue
        kinds = (match[name] for name in ("adjective", "after", "alone"))
        kind = next((DAMAGE_TYPES[each] for each in kinds if each in DAMAGE_TYPES), "")
        if not dice and (
            match["alone"]
            or before.endswith("than ")
            or not DEALS.search(before)
            or not int(formula)
        ):
            continue
        if match["harm"] or HARM_BEFORE.search(before):
            words = prose.words(start, end)
            yield Damage(start=start, end=end, words=words, formula=formula, type=kind or None)
        elif dice[0] != "d" or _is_rolled(prose, match, before):
            yield Dice(start=start, end=end, words=prose.words(start, end), formula=formula)


def _is_rolled(prose: Prose, match: re.Match[str], before: str) -> bool:
    """Without a count, "d8" is as often a weapon's die, a kind of die or the key of a room."""
    counts = re.match(
        rf"\s(?:{_ABILITY} dam|(?:round|turn|minute|hour|day|tour|heure|jour)s)",
        prose.text[match.end() : match.end() + 20],
    )
    return bool(ROLLED.search(before) or counts)


def after_its_save(
    damage: Damage, prose: Prose, rolls: Sequence[Roll], above: Roll | None
) -> Damage:
    """With the roll that decides who takes it. `above` is the last save of the blocks above."""
    before, after = prose.before(damage.start), prose.after(damage.end)
    earlier = next((roll for roll in reversed(rolls) if roll.end <= damage.start), None)
    later = next((roll for roll in rolls if roll.start >= damage.end), None)
    following = prose.after(damage.end, sentences=2)
    half = bool(HALF.search(after) or (not re.search(DICE, following) and HALF.search(following)))
    save = None
    if earlier and damage.start - earlier.end < 300:
        between = prose.text[earlier.end : damage.start]
        is_same_sentence = len(between) <= len(before)
        fails = FAILING.search(before) or (is_same_sentence and OR_ELSE.search(between))
        save = earlier if fails or (earlier.save and (half or is_same_sentence)) else None
        half = half or bool(save and is_same_sentence and HALF.search(between))
    if later and not save and later.start - damage.end < len(following):
        is_before_half = half and not re.search(DICE, prose.text[damage.end : later.start + 80])
        is_aside = later.save and re.fullmatch(r"\s?[(,]\s?", prose.text[damage.end : later.start])
        save = (
            later if is_before_half or is_aside or (later.save and AVOIDS.search(after)) else None
        )
    if not save and not earlier and above and (FAILING.search(before) or half):
        save = above
    is_basic = save and re.search(r"\bbasi(?:c|que)\b", save.words.lower())
    return replace(damage, save=save, half=bool(save and (half or is_basic)))


def coins_in(prose: Prose) -> Iterator[Loot]:
    for match in MONEY.finditer(prose.text):
        start, end = match.span()
        unit = match["short"] or match["metal"] or match["french"]
        is_unclear = unit in ("pc", "pe", "pa") and prose.written[end - 1].isupper()
        if (
            (is_unclear and not OF_MONEY.search(prose.before(start) + prose.after(end)))
            or (match["word"] and not re.search("piece|coin", match[0]))
            or is_a_price(prose, start, end)
        ):
            continue
        dice = formula_of(match["dice"]) if match["dice"] else ""
        digits = re.sub(r"\D", "", match["count"] or "")
        count = mean_of(dice) if dice else NUMBERS.get(match["word"]) or int(digits or 0)
        if count:
            words, coin = prose.words(start, end), USUAL_COIN_NAMED[unit]
            yield Loot(start=start, end=end, words=words, count=count, dice=dice, coin=coin)


def is_a_price(prose: Prose, start: int, end: int) -> bool:
    return bool(A_PRICE.search(prose.before(start, 100)) or A_RATE.match(prose.text, end))
