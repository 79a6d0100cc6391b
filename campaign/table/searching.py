"""What every search box makes of the text typed in it."""

from rules.folding import folded as folded

MAX_SEARCH_LENGTH = 200
MAX_SEARCH_WORDS = 10


def search_words(typed: str) -> list[str]:
    """Folded, to be looked for in folded text."""
    return folded(typed[:MAX_SEARCH_LENGTH]).split()[:MAX_SEARCH_WORDS]
