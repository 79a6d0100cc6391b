"""Shows words as an adventure's buttons do, with no adventure."""

import base64

from campaign.creatures.sheets.models import Creature
from campaign.story.notebook import showing
from tests.cast import picture, playing


def show(table, text, *names, **options):
    """To everyone, or to these characters. Gives the page's id."""
    ids = [table.id(name) for name in names]
    with playing(table.gm.seat) as play:
        return str(showing.show(play, text, to=Creature.among(ids) or None, **options).pk)


def show_title(table, title, **options):
    with playing(table.gm.seat) as play:
        return str(showing.show_title(play, title, **options).pk)


def uploaded(table, size=(30, 40)):
    """The key of a new picture."""
    answer = table.gm.does("add_picture", picture=base64.b64encode(picture(size)).decode())
    return answer["entries"][0]["address"].removeprefix("picture-")
