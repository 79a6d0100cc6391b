"""Examples of notes and handouts, for the test of every action."""

from campaign.story.notebook.access import matching
from tests.cast import PICTURE
from tests.story.notebook.showing import show


def written(t, title="Canary letter", text="Canary ink"):
    return t.gm.does("save_note", title=title, text=text)["entries"][0]["note"]


def taken_back(t):
    note = written(t, "A letter", "Come home")
    t.gm.does("show_note", note=note, everyone=True)
    return t.gm, {"note": note}


def confided(t):
    return t.gm, {"note": written(t, "Psst", "Psst"), "creatures": [t.id("Maëlle")]}


PLAYERS_ONLY = {"share_clue"}
EXAMPLES = {
    "add_picture": [lambda t: (t.gm, {"picture": PICTURE})],
    "remove_note": [lambda t: (t.gm, {"note": written(t)})],
    "save_note": [lambda t: (t.gm, {"title": "Canary letter", "text": "Canary ink"})],
    "share_clue": [lambda t: (t.maelle, {"page": show(t, "A wet key", "Maëlle")})],
    "take_back": [lambda t: (t.gm, {"page": show(t, "Psst", "Maëlle")})],
    "show_note": [confided],
    "take_note_back": [taken_back],
}


def notes_found(person, words):
    with person.looking() as view:
        return matching(view, words)
