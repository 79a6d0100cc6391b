"""Which kit an adventure was written for, from the game terms in its text."""

import re
from dataclasses import dataclass
from itertools import islice

from rules.options import CoreKey
from rules.packs.kits import KitKey

MOST_READ = 300_000  # Characters.
MOST_COUNTED = 5  # Of one cue, so that no single habit of its author's decides.
LEAST_SCORE = 4
MOST_QUOTED = 4

Cues = tuple[tuple[int, str], ...]  # Each with its weight. Capitals count only inside (?-i:…).

_OLD_WORLD: Cues = (
    (1, r"\d{1,6} ?(?:gp|sp|po|pa|gold pieces|pièces d['’]or)"),
    (1, r"goblins?|gobelins?|orcs?|orques?|dragons?|kobolds?|skeletons?|squelettes?|trolls?"),
)
CUES: dict[tuple[KitKey, CoreKey], Cues] = {
    ("castaways", ""): (
        (3, r"2d10|(?-i:RES) ?\d{1,2}|ripostes?"),
        (2, r"radiations?|radioacti\w{1,4}|reactor|réacteur|castaways?|naufragée?s?"),
        (2, r"spaceship|starship|vaisseau spatial|cryog[eé]ni\w{1,7}|airlock|escape pod"),
    ),
    ("fantasy", ""): (
        (2, r"(?-i:D[CD]) ?\d{1,2}"),
        (2, r"(?:armou?r class|classe d['’]armure|(?-i:AC|CA))[ *:]{1,5}\d{1,2}"),
        (1, r"saving throws?|jets? de sauvegarde|spell slots?|emplacements? de sorts?"),
        *_OLD_WORLD,
    ),
    ("grim", ""): (
        (3, r"partial success|succès partiel|full success|succès complet"),
        (3, r"(?-i:WIL) save|sauvegarde de (?-i:VOL)|\d{1,2} (?-i:WIL|VOL)"),
        *_OLD_WORLD,
    ),
    ("blank", "2d6"): ((3, r"on a (?:10\+|7[-–]9)|sur (?:un )?(?:10\+|7[-–]9)"),),
    ("blank", "d20"): (
        (3, r"sanity (?:rolls?|checks?|loss)|santé mentale|(?-i:SAN) ?[\d(]{1,2}"),
        (3, r"spot hidden|trouver objet caché|library use"),
    ),
}


@dataclass(frozen=True)
class Suited:
    kit: KitKey
    core: CoreKey  # For the Blank kit.
    cues: tuple[str, ...]  # As the text has them.


def suited_kit(text: str) -> Suited | None:
    """None where the text says too little, or suits two kits as well."""
    text = text[:MOST_READ].replace("\u00a0", " ")
    patterns = {pattern for cues in CUES.values() for _weight, pattern in cues}
    found = {pattern: _first_few(pattern, text) for pattern in patterns}
    scores = {
        kit: sum(weight * len(found[pattern]) for weight, pattern in cues)
        for kit, cues in CUES.items()
    }
    best, second = sorted(scores, key=scores.__getitem__, reverse=True)[:2]
    if scores[best] < LEAST_SCORE or scores[best] == scores[second]:
        return None
    quotes = (found[pattern][0] for _weight, pattern in CUES[best] if found[pattern])
    return Suited(*best, tuple(islice(quotes, MOST_QUOTED)))


def _first_few(pattern: str, text: str) -> list[str]:
    matches = re.finditer(rf"\b(?:{pattern})(?!\w)", text, re.IGNORECASE)
    return [" ".join(each[0].replace("*", "").split()) for each in islice(matches, MOST_COUNTED)]
