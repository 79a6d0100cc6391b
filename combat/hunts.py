"""What a night's hunter does once it is in the camp: an attack, or a fight."""

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.table.actions import GM, action, run_within
from campaign.table.forms import DiceForm
from campaign.table.play import Play
from campaign.world.camp.effects import hunt_ended
from campaign.world.camp.hunt import active_hunt, bring_out, hunter_pounces
from combat.attacks.actions import attack
from combat.attacks.planning import weapons_of
from combat.fights.encounters import end_fight, fight_against
from combat.fights.models import Fight


@action(DiceForm, by=GM)
def fight_hunter(play: Play) -> None:
    camp, hunt = active_hunt()
    # A hunter that a decoy drew away is hidden, but has kept its place in the order.
    former = camp.hunter_in_play
    has_a_place = former and former.hidden and str(former.pk) in Fight.current().order
    hunter = bring_out(play, camp, hunt)
    if not has_a_place:
        fight_against(play, hunter)


@hunter_pounces.listen()
def _pounce(play: Play, hunter: Creature, prey: Creature) -> None:
    weapon = weapons_of(hunter)[0].key
    run_within(play, attack.__name__, attacker=hunter, target=prey, weapon=weapon)


@hunt_ended.listen()
def _end_its_fight(play: Play, hunter: Creature) -> None:
    """Unless other enemies are still in it."""
    order = Fight.current().order
    standing = (each for each in access.enemies(play.seat) if each.hp)
    if str(hunter.pk) in order and not any(str(each.pk) in order for each in standing):
        end_fight(play)
