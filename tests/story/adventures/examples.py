"""Examples of writing and importing adventures, for the test of every action."""

from tests.cast import PICTURE
from tests.story.adventures.authors import Author

TEXT = "## Canary inn\n\nCanary ale.\n\n## Canary crypt\n\nCanary bones. See [[Canary inn]].\n"


def on(fields):
    def example(t):
        author = Author(t)
        author.pastes(TEXT)
        return t.gm, fields(author)

    return example


def inn(author):
    return author.scene("Canary inn").id


EXAMPLES = {
    "add_picture": [lambda t: (t.gm, {"picture": PICTURE})],
    "edit_adventure": [on(lambda a: {"adventure": a.adventure, "title": "Canary", "level": 1})],
    "import_adventure": [
        lambda t: (t.gm, {"text": TEXT, "people": ["Canary Perrine"], "foes": ["Canary imp"]})
    ],
    "move_scene": [on(lambda a: {"part": inn(a)})],
    "remove_adventure": [on(lambda a: {"adventure": a.adventure})],
    "remove_scene": [on(lambda a: {"part": inn(a)})],
    "rename_scene": [on(lambda a: {"part": inn(a), "title": "Canary tavern"})],
    "save_scene": [
        on(lambda a: a.opens("Canary inn") | {"text": "## Canary inn\n\nCanary cider."})
    ],
}
