"""The fight that a sentence of an adventure calls for."""

from campaign.creatures.sheets.models import Creature
from campaign.story.playing.foes import foes_attack
from campaign.story.steps.naming import without_number
from campaign.table.actions import run_within
from campaign.table.play import Play
from combat.fights.models import Encounter

LONGEST_NAME = 60


@foes_attack.listen()
def _start_or_join(play: Play, foes: list[Creature], /, *, ask: bool) -> None:
    name = ", ".join(dict.fromkeys(without_number(each.name) for each in foes))[:LONGEST_NAME]
    encounter = play.create(Encounter, name=name, enemies=[str(each.pk) for each in foes])
    run_within(play, "start_fight", encounter=encounter, ask=ask)
