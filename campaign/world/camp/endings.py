"""A hunt always has an ending. If the GM chooses none, it follows from what happened."""

from campaign.table.play import Play
from campaign.world.camp.effects import apply_effects, dismiss_hunter
from campaign.world.camp.models import Camp
from rules.packs import NightEvent, Outcome

ENDING_EFFECTS = ("hunter_leaves", "hunter_dies", "fact")


def end_hunt(play: Play, camp: Camp, event: NightEvent, *, evaded: bool) -> None:
    """The hunter leaves or dies, and that is remembered. Nothing else of the ending is played."""
    if camp.outcomes or not (event.hunt or camp.hunter):
        return
    is_down = camp.hunter_is_down
    play.change(camp, silence=False, offer="")
    if ending := _ending(event, is_down=is_down, evaded=evaded):
        play.change(camp, outcomes=[ending.key])
        lasting = [each for each in ending.effects if each.effect in ENDING_EFFECTS]
        apply_effects(play, camp, lasting, (), cause=event.name)
    else:
        dismiss_hunter(play, camp, dead=is_down)


def _ending(event: NightEvent, *, is_down: bool, evaded: bool) -> Outcome | None:
    """Of the outcomes where the hunter leaves, the first means gone and the last evaded."""
    wanted = "hunter_dies" if is_down else "hunter_leaves"
    fitting = [it for it in event.outcomes if any(each.effect == wanted for each in it.effects)]
    return fitting[-1 if evaded else 0] if fitting else None
