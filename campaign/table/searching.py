"""What every search box makes of the text typed in it."""

import re
import unicodedata

MAX_SEARCH_LENGTH = 200
MAX_SEARCH_WORDS = 10
NOT_ASCII = re.compile(r"[^\0-\x7f]")
PLAIN_LETTERS = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "œ": "oe", "æ": "ae", "−": "-"})


def folded(text: str) -> str:
    """Without case, accents or the kind of apostrophe and space, for searching."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(PLAIN_LETTERS)
    return NOT_ASCII.sub(lambda it: "" if unicodedata.combining(it[0]) else it[0], letters)


def search_words(typed: str) -> list[str]:
    """Folded, to be looked for in folded text."""
    return folded(typed[:MAX_SEARCH_LENGTH]).split()[:MAX_SEARCH_WORDS]
