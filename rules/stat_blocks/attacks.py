"""Attacks: in a sentence as the fifth edition prints them, or in a few words."""

import re

from rules.stat_blocks.damage import SENTENCE_END, amounts, damage_in, damage_of, sentences
from rules.stat_blocks.effects import SAVE, rider_in
from rules.stat_blocks.figures import DICE, Distance, distance_in, formula_of
from rules.stat_blocks.printed import Attack, Damage, Term
from rules.stat_blocks.words import COUNT, DAMAGE_TYPE, pattern

_KIND = (
    r"(?:(?:melee|ranged)(?:(?: or |/)(?:melee|ranged))?(?: \w+){0,2}? attack(?: roll)?|attack roll"
    r"|(?:weapon|spell) attack|(?:jet d')?attaque (?:d'arme|de sort|avec une?|au corps|à distance"
    r"|de"
    r" (?:corps|mêlée)|magique|armée)[^:.+]{0,60}+|(?:melee|ranged|corps à corps|à distance|mêlée)"
    r"(?: o[ru] [\w ]{5,14}?)?(?= ?:))"
)
_BONUS = r"(?P<bonus>[-+] ?[0-9]{1,2})(?![0-9d])"
_TO_HIT = "(?:to hit|au toucher|pour toucher|à l'attaque|au jet d'attaque)"
OPENS_ATTACK = pattern(rf"{_KIND}[ :.,]*+(?:[-+0-9]|bonus|your|votre)|[-+] ?[0-9]{{1,2}} {_TO_HIT}")
FORMAL = pattern(rf"\b{_KIND}[ :.,]*+(?P<bonus>[-+]? ?[0-9]{{1,2}})(?![0-9d]| ?(?:ft|m)\b)")
INFORMAL = pattern(
    rf"^[^.]{{0,60}}?{_BONUS} {_TO_HIT}(?! (?:with|avec|pour les|aux))"
    rf"|^(?:(?:to hit|attack|attaque|toucher)[ :]*+)?(?P<first>[-+][0-9]{{1,2}})(?=[ ,;(])"
)
HIT = pattern(r"(?<!to )\b(?:(?:hit|touché) ?[:.]|(?:dégâts|damage|réussite) ?:)|\bon a hit,")
_LENGTH = r"[0-9][0-9.,]{0,5}+ ?[^\W\d]{0,6}+\.?"
REACH = pattern(rf"(?:reach|allonge)(?: of| de)?[ :]*+({_LENGTH})")
RANGE = pattern(rf"(?:ranged?|portée)(?: of| de)?[ :]*+({_LENGTH})(?: ?/ ?({_LENGTH}))?")
MELEE = pattern("melee|corps à corps|reach|allonge")
RANGED = pattern("ranged|à distance")
AT_RANGE = pattern(r" (?:at range|à distance)")
SHOOTS = pattern(
    r"bow\b|\b(?:sling|darts?|gun|pistol|rifle|musket|arc|arbalète|fronde|pistolet|fusil"
    r"|mousquet)s?\b"
)
_SHORT = (
    r"(?P<name>[^\W\d](?:[^\W\d]|['’ -]){1,40}?)[ :]*+(?:\(? ?(?P<bonus>[-+][0-9]{1,2})(?![0-9d])"
    rf"(?: {_TO_HIT})?[ ,;:/(]*+|\((?:[^()0-9]{{1,20}}, )?"
    rf"|(?<= )(?=[0-9]*d[0-9]))(?:[0-9]{{1,3}} \()?"
    rf"(?P<dice>{DICE})(?P<more>[^()]{{0,60}}\)| {DAMAGE_TYPE.any})?"
)
SHORT = pattern(
    rf"(?:^|(?<=[,;:.)] )|(?<= or )|(?<= ou )|(?<=[0-9x×] ))(?:(?:or|ou|and|et) )?{_SHORT}"
)
MULTIATTACK = pattern(r"multi-? ?atta(?:ck|que)s?\b|attaques? multiples?")
FIRST_COUNT = pattern(
    rf"\b(?P<count>{COUNT.any}) (?:(?!of\b|de\b)[\w'’-]++,? ){{0,5}}?(?:attacks?|attaques?)\b"
    rf"|\b(?:attacks|attaque) (?P<times>{COUNT.any})(?: times| fois|(?<=ce))"
)
FURTHER_COUNT = pattern(
    rf"(?:,|\band|\bet|\bpuis) (?:makes |effectue )?(?P<count>{COUNT.any}) (?!of\b|d'entre|seule"
    rf"|fois)"
)
DETAIL = pattern(rf" ?[:,(—–-] ?(?={COUNT.any} (?!of\b|seule|attacks?\b))| ?: ")
END_OF_COUNT = pattern(
    rf"[:(—;]|\b(?:or|ou) (?:it|he|she|makes|il|elle|bien|{COUNT.any})\b|\b(?:only|dont)\b"
)


def attack_in(name: str, text: str) -> tuple[Attack, bool] | None:
    """And whether that is all that the text says."""
    text = text.partition("\n")[0]
    if not (roll := FORMAL.search(text) or INFORMAL.search(text)):
        return None
    hit = HIT.search(text, roll.end(), roll.end() + 220)
    aim = text[roll.start() : hit.start() if hit else roll.end() + 80]
    after = text[hit.end() if hit else roll.end() :]
    if not hit and (first := amounts(after[:160])):
        after = after[first[0].start() :]
    elif not hit and re.match(rf" {DICE} ", after):
        return None  # It is a short one.
    sentence = SENTENCE_END.split(after, maxsplit=1)[0]
    save = SAVE.search(sentence)
    damage, end = damage_in(sentence[: save.start()] if save else sentence)
    if not damage and re.fullmatch(r" ?[0-9]{1,2}", sentence):
        damage, end = (Damage(sentence.strip()),), len(sentence)
    reach, ranged = REACH.search(aim), RANGE.search(aim)
    is_ranged = bool(RANGED.search(aim) or (ranged and (reach or not MELEE.search(aim))))
    is_ranged = is_ranged or bool(not MELEE.search(aim) and SHOOTS.search(name))
    thrown = (it for it in amounts(sentence)[1:] if AT_RANGE.match(sentence, it.end()))
    lengths = _lengths(ranged[1], ranged[2] or "") if ranged else (0, 0)
    attack = Attack(
        name,
        to_hit=int((roll["bonus"] or roll["first"]).replace(" ", "")),
        damage=damage,
        is_melee=bool(MELEE.search(aim)) or not is_ranged,
        is_ranged=is_ranged,
        reach=_lengths(reach[1], "")[0] if reach else 0,
        range=lengths[0],
        long_range=lengths[1],
        thrown=next(map(damage_of, thrown), None),
        rider=rider_in(after[end:]),
    )
    is_usual = roll.start() == 0 and not re.search(r"\(|grappled|prone|terre|willing", aim)
    return attack, bool(damage) and is_usual and not after[end:].strip(" .)")


def _lengths(near: str, far: str) -> tuple[float, float]:
    """As in "80/320 ft.", where only the second has its unit."""
    first, second = (distance_in(each.rstrip(".,")) or Distance(0, "") for each in (near, far))
    unit = second.unit or first.unit or ("m" if first.number % 5 else "ft")
    return first.metres(unit), second.metres(unit)


def short_attacks(text: str, *, is_cairn: bool = False) -> list[Attack]:
    """As in "dagger (d6) or sling (d6)" and "bite +4 (1d6 + 2)"."""
    return [_short(found, is_cairn=is_cairn) for found in SHORT.finditer(text[:1000])]


def short_attack(line: str) -> Attack | None:
    """One that starts a line of a GM's notes, as in "Bite +4 1d6" or "Slash 2d8+2"."""
    found = SHORT.match(line[:200])
    if not (found and line[0].isupper() and line.startswith(found["name"])):
        return None
    is_whole = "(" not in line and re.match(r"\.?$| (?:DC|DD) ", line[found.end() :])
    is_attack = len(found["name"].split()) <= 3 and (found["bonus"] or is_whole)
    return _short(found, is_cairn=False) if is_attack else None


def _short(found: re.Match[str], *, is_cairn: bool) -> Attack:
    name, formula = found["name"].strip(), formula_of(found["dice"])
    if is_cairn and re.fullmatch(r"1d[0-9]+(?:\+1d[0-9]+)+", formula):  # It keeps the highest.
        dice = formula.split("+")
        is_alike = len(set(dice)) == 1
        formula = f"{len(dice)}{dice[0][1:]}kh1" if is_alike else f"{{{','.join(dice)}}}kh1"
    types = [Term(key, it[0].lower()) for key, it in DAMAGE_TYPE.within(found["more"] or "")]
    is_ranged = bool(SHOOTS.search(name))
    return Attack(
        name,
        to_hit=int(found["bonus"]) if found["bonus"] else None,
        damage=(Damage(formula, types[0] if types else None),),
        is_melee=not is_ranged,
        is_ranged=is_ranged,
    )


def routine_in(text: str) -> list[tuple[int, str]]:
    """A Multiattack's counts, each with the words that follow it. Of several choices, the first."""
    for sentence in sentences(text)[:3]:
        if first := FIRST_COUNT.search(sentence):
            total, rest = (
                COUNT.whole(first["count"] or first["times"]) or 0,
                sentence[first.end() :],
            )
            if detail := DETAIL.match(rest):
                parts = _counts(f", {rest[detail.end() :]}")
                return parts if sum(count for count, _words in parts) == total else [(total, "")]
            rest = END_OF_COUNT.split(rest, maxsplit=1)[0]
            return [(total, first[0] + FURTHER_COUNT.split(rest)[0]), *_counts(rest)]
    return []


def _counts(text: str) -> list[tuple[int, str]]:
    _before, *parts = FURTHER_COUNT.split(END_OF_COUNT.split(text, maxsplit=1)[0])
    return [
        (COUNT.whole(it) or 0, words) for it, words in zip(parts[::2], parts[1::2], strict=True)
    ]
