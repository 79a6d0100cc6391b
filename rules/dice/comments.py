"""What follows a formula is its comment, unless it could have been meant as more formula."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from rules.dice.edge import ADVANTAGE, DISADVANTAGE, edge_in, has_edge, unclear_edge
from rules.dice.notation import write
from rules.dice.scanner import Scanner, fold
from rules.dice.tree import Dice, Node, Number, summed, walk
from rules.messages import DiceError, gettext_noop

_DIE = r"(?:(?<![^\W\d])d(?:[0-9%]|f\b)|[0-9]d\b)"
_SIGN = "[<>=≤≥]"
_NOTATION_ANYWHERE = re.compile(
    rf"{_DIE}|\b[kd][hl][0-9]*\b|(?:[-+*]|\bx) ?(?:[0-9@]|\([0-9])|/ ?[0-9]+\b(?<![0-9]/[0-9])"
)
_NOTATION_FIRST = re.compile(
    rf"(?:k|d|r[or]?|xo?|e|c[sf]|d?f|min?|max?|plus|minus|moins|fois) ?(?:[0-9]|{_SIGN})"
    r"|(?:k|r[or]?|xo?|c[sf]|s[ad]?[0-9]+)(?![\w'’])"
    r"|(?:keep|drop|reroll|garder|relancer|mod) (?:[0-9]|high|low|best|worst|les? )"
    r"|\( ?[0-9]"
)


# French and English words that could change a roll, and so may not pass as its comment.
# All are matched without case or accents, and with hyphens as spaces.
_KEEPING = (
    r"keep(?:s|ing)?|kept|drop(?:s|ped|ping)?|discard\w*|(?:high|low)e(?:r|st)|best|worst|worse"
    r"|(?:take|top|bottom|remove|ignor\w+) (?:the )?(?:[0-9]+s?|high|low|one|ones|two|three)"
    r"|gard(?:er|ez|ant|ons)|(?:garde|(?:retir|enlev|ignor|conserv)\w+|sans|sauf) (?:les?|[0-9]+)"
    r"|meilleure?s?|pires?|(?:bigg|small|larg|great)est|au choix"
    r"|(?:no|except|without|lose|pick|choose) (?:the )?(?:[0-9]+s?|high|low|one|ones)"
)
_THROWING_AGAIN = (
    r"re ?rol\w*|relanc\w*|rejou\w*|again|twice|thrice|repeat\w*|lucky|chanceu\w+|gwf"
    r"|explo[ds]\w*|aces?|acing|open ended|jet ouvert|sans limite|penetrating|compound\w*"
    r"|edge|inspiration|elven accuracy|savage attack\w*|wild|boons?|banes?|bless(?:ed)?|guidance"
    r"|benediction|bardi(?:c|que)|reliable talent|rote|take (?:ten|twenty)"
)
_ARITHMETIC = (
    r"plus|minus|moins|times|fois|add(?:ed|ing)?|ajout\w*|subtract\w*|soustra\w*"
    r"|(?:doubl|tripl)(?:e[dsrz]?|ees?)|half|halved?|moitie|demie?|divi[ds]\w*|multipl[iy]\w+"
    r"|multiply|squared|round (?:up|down)|rounded|arrondi\w*|(?:per|par) (?:level|niveau)"
    r"|bonus|malus|penalty|penalite|mods?|modifiers?|modificateurs?|prof|proficien\w+|maitrise"
    r"|expertise|crits?|critical|critiques?|max|maxi|maxed|maxim\w+|minim\w+"
    r"|dbl|avg|average|resisted|vulnerable"
)
_COUNTING = r"successes|succes|reussites|count|compter|dice|die|sided|sides|faces"
_ABILITIES = r"str|agi|dex|int|wil|wis|sag|cha"
_BEFORE_A_NUMBER = (
    r"k|d|des?|r[or]?|xo?|e|c[sf]|d?f|min?|ma|and|et|or|ou|with|avec|diff\w*|seuil|tn|threshold"
    r"|sur|sous|par|per|by|over|under|above|below|less|up|down"
)
_ANYWHERE = re.compile(
    rf"\b(?:{_KEEPING}|{_THROWING_AGAIN}|{_ARITHMETIC}|{_COUNTING}|{_ABILITIES}"
    rf"|r[or]|xo|c[sf]|(?:{_BEFORE_A_NUMBER}) ?[0-9]+s?|[0-9]+ ?x|[0-9]+ or (?:more|less))(?![\w'])"
    r"|[+*×÷^½²➕➖➗]|[<>=≤≥] ?[0-9]"
)
# Harmless in a sentence, but not as the whole comment. Dice bots use a letter: `4d6 L`, `5d10 t8`.
_ALONE = re.compile(
    r"[abdhltw] ?[0-9]*|des?|high|low|hi|lo|haut|bas|hits|success|pool|for|con|vol|res"
    r"|open|ouvert|expl?|cc|critic|mini|moyenne|bigger|smaller|greater|choose|pick"
    r"|helped|with help|aidee?|avec aide"
    r"|(?:and|et) (?:one|two|three|four|five|un|deux|trois|quatre|cinq)"
)
_EDGE = re.compile(rf"\b(?:{ADVANTAGE}|{DISADVANTAGE}|dav|dsa|(?:dis)?advant?)\b")
_EDGE_WORDS = ("advantage", "disadvantage", "avantage", "desavantage")
_TYPO_LIKENESS = 0.82  # It takes in "avantge" and "avatange", and not "vintage" or "chantage".
_SECRECY = re.compile(
    r"(?:(?:to|for) (?:the )?|(?:au|pour le) )?(?:gm|dm|mj)(?: only)?"
    r"|(?:in |en )?(?:secret|private|prive)|secretly|hidden|cache|blind|a l'aveugle"
)
_ACCENTED_DICE = re.compile(r"\bdés?\b", re.IGNORECASE)


def read_comment(scanner: Scanner, root: Node, skills: Collection[str]) -> str:
    if not scanner.rest:
        return ""
    if isinstance(root, Number) and scanner.peek(rf" ?# ?[0-9]*{_DIE}"):
        cause = gettext_noop("“%(text)s” would repeat a roll. Make the rolls one at a time.")
        raise DiceError(cause, text=scanner.typed[:30])
    if scanner.take(r" ?(?:#|//|\\)"):
        return scanner.rest.strip()
    if not scanner.take(r" |(?<=[\])}])|(?=[,:] )"):
        raise scanner.unreadable()
    scanner.take("[,:] ")
    words = scanner.plain[scanner.position :].partition("#")[0]
    if _NOTATION_FIRST.match(words) or _NOTATION_ANYWHERE.search(words) or _adds_name(scanner):
        raise _part_of_the_roll(scanner)
    if not _opens_prose(scanner.rest[0]):
        raise scanner.unreadable()
    if error := _doubt_about_words(scanner, root, skills):
        scanner.doubt(error)
    return scanner.rest


def _doubt_about_words(scanner: Scanner, root: Node, skills: Collection[str]) -> DiceError | None:
    words = scanner.rest.partition("#")[0].strip()
    if (edge := edge_in(words)) and has_edge(root, edge):
        return None
    plain = fold(words)
    bare = plain.strip(" ().!")
    if _mentions_edge(plain):
        return unclear_edge(words)
    if _SECRECY.fullmatch(bare):
        cause = gettext_noop(
            "“%(text)s” would not hide this roll. Write /gr %(formula)s to roll for the GM, "
            "or put # before a comment."
        )
        return DiceError(cause, text=words, formula=write(root))
    # In `1d20+4 perception`, the skill says what the 4 is for.
    has_bonus = any(isinstance(term, Number) for node in walk(root) for term in summed(node))
    for name in _names_among(scanner, words):
        if name not in scanner.named and not (has_bonus and name in skills):
            cause = gettext_noop(
                "“%(name)s” is on the sheet. Write %(formula)s + %(name)s to add it, "
                "or put # before a comment."
            )
            return DiceError(cause, name=name, formula=write(root))
    if _ANYWHERE.search(plain) or _ALONE.fullmatch(bare) or _ACCENTED_DICE.search(words):
        return _part_of_the_roll(scanner)
    if not any(isinstance(node, Dice) for node in walk(root)):
        cause = gettext_noop(
            "“%(text)s” throws no dice. Write them as in 3d6, or put # before a comment."
        )
        return DiceError(cause, text=scanner.typed[:60])
    return None


def _mentions_edge(plain: str) -> bool:
    """Even with a slip of the thumb."""
    return bool(_EDGE.search(plain)) or any(
        get_close_matches(word, _EDGE_WORDS, cutoff=_TYPO_LIKENESS)
        for word in re.findall(r"\w{7,}", plain)
    )


def _names_among(scanner: Scanner, words: str) -> Iterator[str]:
    done = 0
    for word in re.finditer(r"\w+", words):
        start = scanner.position + word.start()
        # FOR is strength in French, but not in "roll for initiative".
        is_preposition = word[0] in ("for", "For") and word.end() < len(words)
        if start >= done and not is_preposition and (found := scanner.find_name(start)):
            name, done = found
            yield name


def _part_of_the_roll(scanner: Scanner) -> DiceError:
    cause = gettext_noop(
        "“%(text)s” looks like part of the roll. Write it in the formula, "
        "as in 4d6kh3 + 2, or put # before it to make it a comment."
    )
    return DiceError(cause, text=scanner.rest[:60])


def _adds_name(scanner: Scanner) -> bool:
    """Whether the words go on with a sum, as in `1d8 slashing + STR`."""
    words = scanner.plain[scanner.position :].partition("#")[0]
    signs = re.finditer(r"(?:[+*]| -) ?", words)
    return any(scanner.find_name(scanner.position + sign.end()) for sign in signs)


def _opens_prose(character: str) -> bool:
    is_emoji = unicodedata.category(character) == "So" and character != "°"
    return character.isalpha() or character in "«“‘\"'(¿¡" or is_emoji
