"""The table of abilities, in whatever order a copy gives its cells."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from rules.packs.base import Ability
from rules.stat_blocks.printed import ABILITIES, modifier_of
from rules.stat_blocks.words import ABILITY, pattern

# Small capitals come out of a PDF as "S tr" or "W IS".
_NAME = rf"(?:{ABILITY.any}|s tr|f or|d ex|c on|i nt|w is|s ag|c ha)(?![^\W\d])"
_HEADING = (
    r"(?:mod(?:ifiers?|ificateurs?|s)?|saves?|js|jds|sauv|scores?|valeur|stats?|abilit(?:y|ies)"
    r"|carac(?:téristiques?)?)\b"
)
_NUMBER = r"[-+]? ?[0-9]{1,2}+(?![0-9]|d[0-9])"
ABILITY_NAME = pattern(rf"(?<![^\W\d]){_NAME}")
ABILITY_LINE = pattern(rf"(?:[(\[]?(?:{_NAME}|{_HEADING}|{_NUMBER})[ )\],;:=./·•]*+){{1,80}}+")
SCORE_AND_MODIFIER = re.compile(r"[0-9]{1,2}(?: ?\([-+]? ?[0-9]{1,2}\)|[-+][0-9](?=,|$))")
TOKEN = pattern(rf"(?<![^\W\d])(?P<name>{_NAME})|(?P<bracket>\( ?)?(?P<number>{_NUMBER})")

Number = tuple[int, bool]  # And whether it may be a score: it has no sign, and no bracket.


@dataclass
class Abilities:
    scores: dict[Ability, int] = field(default_factory=dict)
    modifiers: dict[Ability, int] = field(default_factory=dict)
    saves: dict[Ability, int] = field(default_factory=dict)
    at_odds: list[Ability] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.scores) + len(self.modifiers)

    def add(self, key: Ability, numbers: list[Number]) -> None:
        """A score, a modifier and a save, or fewer. The first that is given for a key stays."""
        if key in self.scores or key in self.modifiers or not numbers:
            return
        (first, is_score), *others = numbers
        (self.scores if is_score else self.modifiers)[key] = first
        modifier = modifier_of(first) if is_score else first
        if is_score and others:
            printed, is_bare = others.pop(0)
            if (
                is_bare or printed != modifier
            ):  # A copy may lose its minus signs, so the score wins.
                self.at_odds += [] if is_bare or abs(printed) == abs(modifier) else [key]
                return
        if others and not others[0][1] and others[0][0] != modifier:
            self.saves[key] = others[0][0]


def abilities_in(text: str) -> Abilities:
    """Names and numbers alternate, or several names come before their numbers."""
    runs: list[tuple[list[Ability], list[Number]]] = [([], [])]
    for token in TOKEN.finditer(text):
        if key := ABILITY.whole((token["name"] or "").replace(" ", "")):
            if runs[-1][1]:
                runs.append(([], []))
            runs[-1][0].extend([] if key in runs[-1][0] else [key])
        else:
            written = token["number"].replace(" ", "")
            is_bare = written.isdigit() and int(written) > 0 and not token["bracket"]
            runs[-1][1].append((int(written), is_bare))
    if len(runs) > 1 and not runs[0][0]:  # The numbers come before their names.
        runs = [(keys, numbers) for (_keys, numbers), (keys, _numbers) in pairwise(runs)]
    elif len(runs) == 1 and not runs[0][0] and len(SCORE_AND_MODIFIER.findall(text)) == 6:
        runs = [(list(ABILITIES), runs[0][1])]
    found = Abilities()
    for keys, numbers in runs:
        for key, own in zip(keys, _shared(numbers, len(keys)), strict=False):
            found.add(key, own)
    return found


def _shared(numbers: list[Number], count: int) -> list[list[Number]]:
    """Between `count` abilities, or nothing if they do not fit."""
    if count == 1:
        return [numbers if len(numbers) <= 3 else numbers[:1]]
    scores = [at for at, (_number, is_bare) in enumerate(numbers) if is_bare]
    if len(scores) > count:  # A page's number has come among them.
        followed = (at for at in scores if at + 1 < len(numbers))
        scores = [at for at in followed if numbers[at + 1] == (modifier_of(numbers[at][0]), False)]
    is_in_rows = scores == list(range(count)) or not any(is_bare for _number, is_bare in numbers)
    if is_in_rows and count and len(numbers) % count == 0:
        return [numbers[at::count] for at in range(count)]
    if len(scores) != count or not count:
        return []
    return [numbers[start:end] for start, end in zip(scores, [*scores[1:], None], strict=True)]
