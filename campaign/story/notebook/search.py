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
    for note in access.readable(seat):
        title = access.words_for(seat, note.title)
        heading = folded(title)
        missing = [word for word in folded_words if word not in heading]
        if all(word in _folded(access.words_for(seat, note.text)) for word in missing):
            found.append((bool(missing), heading, str(note.pk), title))
    return [(pk, title) for *_order, pk, title in sorted(found)]
