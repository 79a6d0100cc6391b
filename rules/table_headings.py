"""The headings of a table's columns, in French and English."""

import re
from typing import Literal

from rules.folding import folded

Role = Literal["roll", "low", "high", "index", "weight", "text", "detail"]

LONGEST_HEADING = 40
DIE = r"[0-9]{0,2}d(?:[0-9]{1,9}|%)(?: ?[+-] ?(?:[0-9]{0,2}d)?[0-9]{1,3})?"
_DIE_IN_TITLE = re.compile(rf"(?<!\w){DIE}(?!\w)", re.IGNORECASE)
_ROLL = "roll|rolls|die|dice|range|ranges|jet|jets|de|des|lancer|tirage|plage|intervalle"
_ROLES: dict[Role, re.Pattern[str]] = {
    "roll": re.compile(
        rf"(?:(?:{_ROLL}|result|resultat|du|au|of) )*(?:{_ROLL}|{DIE})(?: (?:{_ROLL}|result))?"
    ),
    "low": re.compile("min|minimum|low|from"),
    "high": re.compile("max|maximum|high|to|a"),
    "index": re.compile("#|n°|no|num|numero|number|id"),
    "weight": re.compile(
        "(?:weights?|poids|ponderation|chances?|probability|probabilite|frequency|frequence)"
        "(?: %)?|%"
    ),
    "text": re.compile(
        "(?:result|resultat|text|texte|name|nom|entry|entree|outcome|event|evenement|encounter"
        "|rencontre|item|objet)s?"
    ),
    "detail": re.compile("(?:description|effect|effet|note|detail)s?"),
}


def plain_heading(cell: str) -> str:
    """Folded, with single spaces for its brackets and underscores."""
    return " ".join(re.sub(r"[_()\[\]:.*]", " ", folded(cell)).split())


def role_of(cell: str) -> Role | None:
    heading = plain_heading(cell) if len(cell) <= LONGEST_HEADING else ""
    return next((role for role, words in _ROLES.items() if words.fullmatch(heading)), None)


def die_named_in(title: str) -> str:
    found = _DIE_IN_TITLE.search(title)
    return found[0] if found else ""


def is_total(cell: str) -> bool:
    return plain_heading(cell[:LONGEST_HEADING]) in ("total", "totals", "totaux")
