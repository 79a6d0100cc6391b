"""French and English words that could change a roll, and so may not pass as its comment."""

import re

from rules.dice.edge import ADVANTAGE, DISADVANTAGE
from rules.dice.scanner import fold

# All are matched without case or accents, and with hyphens as spaces.
_KEEPING = (
    r"keep(?:s|ing)?|kept|drop(?:s|ped|ping)?|discard\w*|(?:high|low)e(?:r|st)|best|worst|worse"
    r"|(?:take|top|bottom|remove|ignor\w+) (?:the )?(?:[0-9]+s?|high|low|one|ones|two|three)"
    r"|gard(?:er|ez|ant|ons)|(?:garde|(?:retir|enlev|ignor|conserv)\w+|sans|sauf) (?:les?|[0-9]+)"
    r"|meilleure?s?|pires?"
)
_THROWING_AGAIN = (
    r"re ?roll\w*|relanc\w*|rejou\w*|again|twice|thrice|repeat\w*|lucky|chanceu\w+|gwf"
    r"|explo[ds]\w*|aces?|acing|open ended|jet ouvert|sans limite|penetrating|compound\w*"
    r"|edge|inspiration|elven accuracy|savage attack\w*|wild|boons?|banes?|bless(?:ed)?|guidance"
    r"|benediction"
)
_ARITHMETIC = (
    r"plus|minus|moins|times|fois|add(?:ed|ing)?|ajout\w*|subtract\w*|soustra\w*"
    r"|(?:doubl|tripl)(?:e[dsrz]?|ees?)|half|halved?|moitie|demie?|divi[ds]\w*|multipl[iy]\w+"
    r"|multiply|squared|round (?:up|down)|rounded|arrondi\w*|(?:per|par) (?:level|niveau)"
    r"|bonus|malus|penalty|penalite|mods?|modifiers?|modificateurs?|prof|proficien\w+|maitrise"
    r"|expertise|crits?|critical|critiques?|max|maxi|maxed|maxim\w+|minim\w+"
)
_COUNTING = r"successes|succes|reussites|count|compter|dice|die|sided|sides|faces"
_ABILITIES = r"str|agi|dex|int|wil|wis|sag|cha"
_BEFORE_A_NUMBER = (
    r"k|d|des?|r[or]?|xo?|e|c[sf]|d?f|min?|ma|and|et|or|ou|with|avec|diff\w*|seuil|tn|threshold"
    r"|sur|sous|par|by|over|under|above|below"
)
_ANYWHERE = re.compile(
    rf"\b(?:{_KEEPING}|{_THROWING_AGAIN}|{_ARITHMETIC}|{_COUNTING}|{_ABILITIES}"
    rf"|r[or]|xo|c[sf]|(?:{_BEFORE_A_NUMBER}) ?[0-9]+s?|[0-9]+ ?x|[0-9]+ or (?:more|less))(?![\w'])"
    r"|[+*×÷^½²]|[<>=≤≥] ?[0-9]"
)
# These are everyday words in a sentence.
_ALONE = re.compile(r"[ad]|des?|high|low|hi|lo|haut|bas|hits|success|for|con|vol|res")
_EDGE = re.compile(rf"\b(?:{ADVANTAGE}|{DISADVANTAGE})\b")
_ACCENTED_DICE = re.compile(r"\bdés?\b", re.IGNORECASE)


def mentions_edge(words: str) -> bool:
    return bool(_EDGE.search(fold(words)))


def could_change_dice(words: str) -> bool:
    plain = fold(words)
    return bool(
        _ANYWHERE.search(plain)
        or _ALONE.fullmatch(plain.strip(" ().!"))
        or _ACCENTED_DICE.search(words)
    )
