"""Examples of showing and of players' notes, for the test of every action."""

from campaign.story.notebook.models import PlayerNote
from tests.story.notebook.showing import show


def written(person, text, **fields):
    """The id of a new note."""
    person.does("write_note", text=text, **fields)
    return str(PlayerNote.objects.order_by("serial").last().pk)


def cleared(t):
    show(t, "Rain falls")
    return t.gm, {}


PLAYERS_ONLY = {"share_clue", "write_note"}
ANYONE = {"remove_note"}
EXAMPLES = {
    "clear_stage": [cleared],
    "remove_note": [lambda t: (t.maelle, {"note": written(t.maelle, "Psst", private=True)})],
    "share_clue": [lambda t: (t.maelle, {"page": show(t, "A wet key", "Maëlle")})],
    "take_back": [lambda t: (t.gm, {"page": show(t, "A wet key")})],
    "write_note": [lambda t: (t.maelle, {"text": "Psst", "private": True})],
}
