"""A fight ends a short rest. After it, experience is proposed, and the dying go on rolling."""

from campaign.creatures.growth.experience import propose_award
from campaign.creatures.sheets import access
from campaign.creatures.sheets.dying import await_death_save, takes_turns
from campaign.creatures.sheets.models import PARTY, Creature
from campaign.table.models import Facts
from campaign.table.play import Play, game_changed
from combat.fights.models import Fight


@takes_turns.listen()
def _has_turns(creature: Creature) -> bool:
    fight = Fight.current()
    return fight.is_on and str(creature.pk) in fight.order


@game_changed.listen(17)
def _watch_for_its_start_and_end(play: Play) -> None:
    for change in play.changes[:]:
        fields = change["fields"]
        if change["model"] == Fight._meta.label_lower and fields.get("is_on") == [True, False]:
            _follow(play, fields["places"][0] if "places" in fields else [])
        elif change["model"] == Fight._meta.label_lower and fields.get("is_on") == [False, True]:
            for each in access.on_sides(*PARTY):
                play.change(each, rest_left=0)


def _follow(play: Play, places: list[Facts]) -> None:
    """A foe that has fled counts as beaten."""
    foes = Creature.among(place["who"] for place in places).where(is_enemy=True)
    stayed = {place["who"] for place in places if not place["gone"]}
    standing = [each for each in foes if each.hp and str(each.pk) in stayed]
    propose_award(play, [each for each in foes if each not in standing], standing)
    for each in access.on_sides(*PARTY):
        await_death_save(play, each)
