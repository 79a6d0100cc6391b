"""Texts as they are compared, whatever their case and accents."""

import re
import unicodedata

NOT_ASCII = re.compile(r"[^\0-\x7f]")
PLAIN_LETTERS = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "œ": "oe", "æ": "ae", "−": "-"})


def folded(text: str) -> str:
    """Without case, accents or the kind of apostrophe and space, for searching."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(PLAIN_LETTERS)
    return NOT_ASCII.sub(lambda it: "" if unicodedata.combining(it[0]) else it[0], letters)
