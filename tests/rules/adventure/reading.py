"""Short ways to ask the reader about a text."""

from rules import adventure
from rules.adventure import Known, name_index

KNOWN = Known(
    creatures=name_index((name, name) for name in ("Wolf", "Loup", "Imp", "Marsh hag", "Zombi")),
    items=name_index((name, name) for name in ("Torch", "Potion of healing", "Potion de soins")),
)


def blocks(text, known=KNOWN):
    return [it for each in adventure.survey(adventure.cut(text), known).blocks for it in each]


def phrases(text, kind=adventure.Phrase):
    return [it for block in blocks(text) for it in block.phrases if isinstance(it, kind)]


def aloud(text):
    return [block.text for block in blocks(text) if block.kind == "aloud"]


def public(text):
    """All that a GM could show of it."""
    found = blocks(text)
    titles = [block.text for block in found if block.kind == "heading"]
    pictures = [picture.target for block in found for picture in block.pictures]
    return [block.public for block in found if block.public] + titles + pictures


def html(text):
    return "\n".join(
        adventure.gm_html(
            block,
            phrase=lambda it: f"<button>{it.words}</button>",
            picture=lambda it: f"<img alt='{it.target}'>",
            secret=lambda inside, tag: f"<{tag} hidden>{inside}</{tag}>",
        )
        for block in blocks(text)
    )
