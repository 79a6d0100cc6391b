"""Amounts of damage in a sentence."""

import re

from rules.stat_blocks.figures import DICE, formula_of
from rules.stat_blocks.printed import Damage, Term
from rules.stat_blocks.words import DAMAGE_TYPE, pattern

_TYPED = (
    rf"(?:points? (?:of |de )?)?(?:(?:dégâts?|dommages?|dmg) (?:de "
    rf"|d')?(?P<french>{DAMAGE_TYPE.any})\b"
    rf"|(?:magical |nonmagical )?(?:de |d')?(?P<english>{DAMAGE_TYPE.any})\b(?: damage)?"
    r"|(?P<other>[^\W\d]{3,20}) damage|damage|dégâts?|dommages?|dmg)"
)
DAMAGE = pattern(
    rf"(?<![\w/.+-])(?:(?:[0-9]{{1,3}} ?)?\( ?(?P<bracketed>{DICE}) ?\)|(?P<dice>{DICE})"
    rf"(?: ?\([0-9]{{1,3}}\))?|(?P<flat>[0-9]{{1,3}})(?: ?\([-+0-9 ]{{1,9}}\))?(?= [^\W\d]))"
    rf"(?P<depends> ?[+×] ?[^\W\d])? ?(?P<typed>{_TYPED})?"
)
SENTENCE_END = re.compile(r"(?<!\bft)\.(?= |$)|(?<=ft)\.(?= [A-Z])|\n")
ADDED = pattern(r"(?:plus|and|et|\+|ainsi que|auxquels s'ajoutent)(?: an extra| takes)? ?$")
# It is dealt only sometimes, or later.
NOT_ALWAYS = pattern(
    r"(?: supplémentaires?)?,? (?:if|when|while|against|at the (?:start|end)|every|each|per|si|s'"
    r"|lorsqu|contre|au début|à la fin|à chaque|par|to (?:an?|each|any) )"
)


def sentences(text: str) -> list[str]:
    return [each.strip() for each in SENTENCE_END.split(text) if each.strip()]


def amounts(text: str) -> list[re.Match[str]]:
    """Dice with no word after them count, but not "1d4 hours"."""
    return [
        found
        for found in DAMAGE.finditer(text)
        if found["typed"]
        or found["depends"]
        or not (
            found["flat"] or re.match(r"(?!plus|and|et|o[ru]\b)[^\W\d]", text[found.end() :][:5])
        )
    ]


def damage_of(found: re.Match[str]) -> Damage:
    word = found["french"] or found["english"] or found["other"]
    term = Term(DAMAGE_TYPE.whole(word) or "", word.lower()) if word else None
    return Damage(formula_of(found["bracketed"] or found["dice"] or found["flat"]), term)


def damage_in(sentence: str) -> tuple[tuple[Damage, ...], int]:
    """Its first amount and those that always add to it, and where the last one ends.

    Nothing if the first depends on something else, as "1d6 + the spell's level" does.
    """
    found = amounts(sentence)
    if not found or found[0]["depends"]:
        return (), 0
    dealt, end = [damage_of(found[0])], found[0].end()
    for each in found[1:]:
        is_added = ADDED.search(sentence[max(0, each.start() - 24) : each.start()])
        is_sure = not (each["depends"] or NOT_ALWAYS.match(sentence, each.end()))
        if is_added and is_sure and damage_of(each) not in dealt[1:]:
            dealt.append(damage_of(each))
            end = each.end() if each.start() - end < 24 else end
    return tuple(dealt), end
