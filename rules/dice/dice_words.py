"""French and English words that could change a roll, and so may not pass as its comment."""

import re
from difflib import get_close_matches

from rules.dice.edge import ADVANTAGE, DISADVANTAGE
from rules.dice.scanner import fold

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


def mentions_edge(words: str) -> bool:
    """Even with a slip of the thumb."""
    plain = fold(words)
    return bool(_EDGE.search(plain)) or any(
        get_close_matches(word, _EDGE_WORDS, cutoff=_TYPO_LIKENESS)
        for word in re.findall(r"\w{7,}", plain)
    )


def asks_for_secrecy(words: str) -> bool:
    return bool(_SECRECY.fullmatch(fold(words).strip(" ().!")))


def could_change_dice(words: str) -> bool:
    plain = fold(words)
    return bool(
        _ANYWHERE.search(plain)
        or _ALONE.fullmatch(plain.strip(" ().!"))
        or _ACCENTED_DICE.search(words)
    )
