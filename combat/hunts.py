"""What a night's hunter does once it is in the camp: an attack, or a fight."""

from campaign.camp.hunt import ON_POUNCE, bring_out, hunt_under_way
from campaign.characters.models import Creature
from campaign.characters.situations import Situation
from campaign.table.actions import GM, action
from campaign.table.forms import DiceForm
from campaign.table.play import Play
from combat.attacks.actions import attack
from combat.attacks.planning import weapons_of
from combat.fights.encounters import fight_against


@action(DiceForm, by=GM)
def fight_hunter(play: Play) -> None:
    fight_against(play, bring_out(play, *hunt_under_way(play)))


def _pounce(play: Play, hunter: Creature, prey: Creature) -> None:
    play.action = attack.__name__
    weapon = weapons_of(hunter)[0].key
    attack(play, attacker=hunter, target=[prey], weapon=weapon, situation=Situation())


ON_POUNCE.append(_pounce)
