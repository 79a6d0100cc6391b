"""Finding notes by their words."""

from functools import lru_cache

from campaign.story.notebook import access
from campaign.story.notebook.writing import MAX_NOTES
from campaign.table.models import Seat
from campaign.table.searching import folded

# Folding is slow on long texts, and a search runs at each keystroke.
_folded = lru_cache(maxsize=MAX_NOTES)(folded)


def matching(seat: Seat, folded_words: list[str]) -> list[tuple[str, str]]:
    """The id and title of each readable note that holds every word; matches by title first."""
    found = []
    for pk, titles, texts in access.readable(seat).values_list("pk", "title", "text"):
        title = access.words_for(seat, titles)
        heading = folded(title)
        missing = [word for word in folded_words if word not in heading]
        if all(word in _folded(access.words_for(seat, texts)) for word in missing):
            found.append((bool(missing), heading, str(pk), title))
    return [(pk, title) for *_order, pk, title in sorted(found)]
