"""The duty roster that the party finds on day 2, for the GM to show."""

from importlib.resources import files

from campaign.story.notebook.models import Note
from campaign.story.notebook.writing import note_values
from campaign.table.play import Play

LANGUAGES = ("en", "fr")


def write_handout(play: Play) -> Note:
    """Each file's first line is the title."""
    titles, texts = {}, {}
    for language in LANGUAGES:
        written = (files(__package__) / f"roster.{language}.md").read_text("utf-8")
        titles[language], texts[language] = written.strip().split("\n\n", 1)
    return play.create(Note, **note_values(titles, texts))
