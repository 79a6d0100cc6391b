"""A person who was revealed out of a character's sight is met once that character sees them."""

from campaign.board.models import Link, Map, Tabletop, Token
from campaign.board.stage import joined_maps
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import PARTY, Creature
from campaign.table.play import Play, game_changed
from campaign.table.state.remembering import remembered

BOARD = {model._meta.label_lower for model in (Link, Map, Tabletop, Token)}


@remembered
def _strangers() -> list[Creature]:
    revealed = (each for each in Creature.where(hidden=False) if not each.in_party)
    return [each for each in revealed if each.is_person and not each.met]


@game_changed.listen(40)  # After the board has revealed those who come into sight.
def _meet_those_in_sight(play: Play) -> None:
    may_hide = len(joined_maps()) > 1 or any(it.fog != Map.Fog.NONE for it in joined_maps())
    if not (may_hide or any(each["model"] in BOARD for each in play.changes)):
        return
    for person in _strangers():
        if not access.is_concealed(person):
            play.change(person, met=True)
            continue
        party = access.on_sides(*PARTY).where(absent=False)
        seeing = (str(each.pk) for each in party if not access.is_concealed(person, each))
        play.change(person, met_by=sorted({*person.met_by, *seeing}))
