"""Leaving a fight's enemies behind, so that no phone goes on offering them as targets."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.sight import is_concealed
from campaign.creatures.statuses.lifetime import stop_concentrating
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import stale
from combat.fights.models import Fight


@action(ActionForm, by=GM)
def leave_enemies(play: Play) -> None:
    """The fallen leave the story. The others go out of sight, and can come back."""
    enemies = list(access.enemies(play.seat).where(hidden=False))
    if not enemies or Fight.current().is_on:
        raise stale(gettext("There is no enemy to leave behind, or the fight is still on."))
    names = ", ".join(each.name for each in enemies)
    seen = ", ".join(each.name for each in enemies if not is_concealed(each))
    play.tell("left_behind", EVERYONE if seen else GM_ALONE, {"who": seen}, gm_facts={"who": names})
    for enemy in enemies:
        if enemy.hp and not enemy.dead:
            play.change(enemy, hidden=True)
        else:
            stop_concentrating(play, enemy)
            play.change(enemy, archived=True)


presents_sentence("left_behind", _("The party leaves behind: %(who)s"))
