"""After a short rest, each player spends as many hit dice as they like, one at a time."""

from collections.abc import Iterable

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.resources.models import Resource
from campaign.creatures.resources.spending import Spent, spent_line
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.health import HpFacts, change_hp, hp_line, why_not_healed
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.working import RollFacts, roll_facts, sum_line
from campaign.creatures.timers.passage import Moment, time_passes
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.dice import Die, die_facts
from campaign.table.forms import ActionForm, DiceForm, RowField, RowsField
from campaign.table.play import Play, gm_and
from campaign.table.refusals import RefusalError, already_done, stale
from campaign.table.wording import bold, phrase, signed
from rules.durations import HOUR

# A slow player does not lose their choice because the GM lets ten minutes pass.
TIME_TO_CHOOSE = HOUR


class HitDieForm(DiceForm):
    resource = RowField(access.owned(Resource), label=_("Hit die"))


class EndRestForm(ActionForm):
    creatures = RowsField(access.own_characters, label=_("Who"))


def hit_dice_left(creature: Creature) -> list[Resource]:
    return [each for each in creature.resources if each.die and each.left]


def can_mend(creature: Creature) -> bool:
    is_hurt = creature.hp < creature.hp_max and not (creature.dead or creature.absent)
    return is_hurt and bool(hit_dice_left(creature))


@action(HitDieForm, by=SEATED)
def spend_hit_die(play: Play, *, resource: Resource) -> None:
    creature, core = resource.creature, rulebook().core
    if not resource.die:
        raise RefusalError(gettext("“%s” is not a hit die.") % resource, field="resource")
    if not resource.left:
        words = {"who": creature.name, "name": resource.name}
        raise stale(gettext("%(who)s does not have enough left: %(name)s.") % words)
    if creature.hp == creature.hp_max:
        raise stale(gettext("%s has lost no hit points.") % creature)
    if not creature.rest_left:
        play.refuse_or_warn(gettext("Hit dice are spent at the end of a short rest."))
    play.refuse_or_warn(why_not_healed(creature))
    with play.dice.thrown_for(creature.name):
        [face] = play.dice.roll(1, resource.die, f"hit_die:{creature.pk}")
    constitution = ability_part(core, creature, "con")
    play.change(resource, left=resource.left - 1)
    change = change_hp(play, creature, max(0, face + constitution.value))
    if not can_mend(creature):
        play.change(creature, rest_left=0)
    told = hit_die(
        who=creature.name,
        dice=[die_facts(face, resource.die)],
        roll=roll_facts(core, [constitution]) | {"total": face + constitution.value},
        hp=change.for_gm,
        spent=Spent(name=resource.name, amount=1, left=resource.left, most=resource.most),
    )
    play.tell(told, access.onlookers(creature) if creature.in_party else gm_and())


@action(EndRestForm, by=SEATED)
def end_rest(play: Play, *, creatures: Iterable[Creature]) -> None:
    """They spend no more hit dice, or no longer ask for a rest."""
    done = [each for each in creatures if play.change(each, rest_left=0, wants_rest=False)]
    if not done:
        raise already_done()
    for each in done:
        play.tell(READY(who=each.name), gm_and(each.holder), quiet=True)


@time_passes.listen(15)
def _elapse(play: Play, moment: Moment, seconds: int) -> None:
    for each in moment.party:
        if each.rest_left:
            play.change(each, rest_left=each.rest_left - seconds)


@entry_kind("hit_die")
def hit_die(*, who: str, dice: list[Die], roll: RollFacts, hp: HpFacts, spent: Spent) -> Card:
    working = sum_line(dice[0]["face"], roll, roll["modifiers"], roll["total"])
    return Card(
        phrase(gettext("%(who)s spends a hit die"), who=bold(who)),
        dice,
        gettext("%s HP") % signed(hp["after"] - hp["before"]),
        "good",
        [working, hp_line(hp), spent_line(spent)],
        topics=["growth"],
    )


READY = presents_sentence("rest_ended", _("%(who)s is ready to go on"))
