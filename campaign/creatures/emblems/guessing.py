"""Which emblem suits a creature. They are the files of static/vendor/game-icons.

words.json gives each one's words, the first of which is its label. When several match, the earliest
emblem wins, so a goblin archer is a goblin, and a giant rat is a rat.
"""

import json
import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from campaign.creatures.sheets.models import Creature
from campaign.table.searching import folded
from rules.hidden_text import split_hidden

EMBLEMS: dict[str, dict[str, str]] = json.loads(Path(__file__).with_name("words.json").read_bytes())
# For those whose name and role suggest nothing. None says whether it is a man or a woman.
ADVENTURERS = ("hood", "barbute", "elf-helmet", "visored-helm", "cowled")
PEOPLE = ("character",)
FOES = ("crossed-swords",)
WORD = re.compile(r"\w+(?:-\w+)*")
CLAUSE_END = re.compile(r"[.,;:(\n]")

_KEYS = list(EMBLEMS)
_RANKS = {
    word: rank
    for rank, key in reversed(list(enumerate(_KEYS)))
    for word in WORD.findall(folded(" ".join(EMBLEMS[key].values())))
}


@lru_cache(maxsize=1024)
def guess(text: str) -> str:
    """In either language, whatever the case, the accents or the number. Empty if nothing fits."""
    wholes = WORD.findall(folded(split_hidden(text).shown))
    words = [part for it in wholes for part in ([it] if it in _RANKS else it.split("-"))]
    forms = (form for it in words for form in (it, it.removesuffix("s"), it.removesuffix("x")))
    rank = min((_RANKS[form] for form in forms if form in _RANKS), default=None)
    return "" if rank is None else _KEYS[rank]


def _one_of(emblems: Sequence[str], creature: Creature) -> str:
    return emblems[zlib.crc32(split_hidden(creature.name).shown.encode()) % len(emblems)]


def guessed_emblem(creature: Creature, *, shows_side: bool = True) -> str:
    """Players see it, so it rests on nothing that they do not know, such as a foe's role."""
    if creature.in_party:
        return guess(creature.concept) or guess(creature.name) or _one_of(ADVENTURERS, creature)
    role = CLAUSE_END.split(split_hidden(creature.known).shown, maxsplit=1)[0]
    usual = FOES if creature.is_enemy and shows_side else PEOPLE
    return guess(creature.name) or guess(role) or _one_of(usual, creature)


def emblem_of(creature: Creature, *, shows_side: bool = True) -> str:
    """Without `shows_side`, a foe gets the emblem that it would have as a neutral."""
    if creature.emblem in EMBLEMS:
        return creature.emblem
    return guessed_emblem(creature, shows_side=shows_side)
