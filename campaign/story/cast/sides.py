"""Changing sides, in a fight or out of one."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.creation import (
    check_alias,
    check_room_for,
    check_room_in_the_party,
    enemy_revealed,
    set_hidden,
)
from campaign.creatures.sheets.models import PARTY, Creature, Side, side_values
from campaign.story.cast.models import OnStage
from campaign.story.fighting import fight_is_on
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import DiceForm, RowField
from campaign.table.models import Role, Seat
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import already_done
from campaign.table.wording import bold, phrase


class SideForm(DiceForm):
    creature = RowField(access.visible, label=_("Character"))
    side = forms.ChoiceField(label=_("Side"), choices=Side)


@action(SideForm, by=GM)
def set_side(play: Play, *, creature: Creature, side: str) -> None:
    """One who is hidden changes sides in secret, unless they join the party."""
    if side == creature.side:
        raise already_done()
    if creature.is_neutral or side == Side.NEUTRAL:
        check_room_for(side)
    joins_the_party = side in PARTY and not creature.in_party
    if joins_the_party:
        check_room_in_the_party()
        check_alias(play, creature)
    was_in_party = creature.in_party and not creature.hidden
    play.change(creature, **side_values(side))
    if joins_the_party:
        play.change(creature, hidden=False, holder_id=_former_player(creature))
    elif side != Side.NEUTRAL and _steps_into_the_fight(creature):
        set_hidden(play, creature, hidden=False)
    if was_in_party:
        play.change(creature, met=True)
    audience = EVERYONE if was_in_party else access.onlookers(creature)
    for_gm = side_changed(who=creature.both_names, side=side)
    play.tell(side_changed(who=creature.name, side=side), audience, for_gm=for_gm, headline=True)
    if not (creature.hidden or creature.absent):
        enemy_revealed(play, creature)


def _former_player(creature: Creature) -> object:
    """A hero who comes back to the party goes back to the player who has taken no other."""
    seat = Seat.where(role=Role.PLAYER, playing=creature.pk).first()
    return seat and seat.pk


def _steps_into_the_fight(creature: Creature) -> bool:
    """The one on stage is before everyone's eyes, so a fight under way takes them in at once."""
    stage = OnStage.current()
    return stage.who is creature and not stage.shown_to and fight_is_on.ask()


@entry_kind("side_changed")
def side_changed(*, who: str, side: str) -> Card:
    sentence = {
        Side.HERO: gettext("%(who)s is now one of the heroes"),
        Side.COMPANION: gettext("%(who)s now travels with the party"),
        Side.ALLY: gettext("%(who)s sides with the party"),
        Side.NEUTRAL: gettext("%(who)s takes no side"),
        Side.FOE: gettext("%(who)s turns against the party"),
    }[Side(side)]
    return Card(phrase(sentence, who=bold(who)))
