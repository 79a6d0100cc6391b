"""What Ctrl K finds: the GM's moves in a fight."""

from django.utils.translation import gettext_lazy as _

from campaign.table.finding import findable_action
from campaign.table.view import View


def _is_on(view: View) -> bool:
    return bool(view["turn"] and view["turn"]["on"])


findable_action(
    _("Start a fight"),
    "swords",
    also=_("initiative"),
    when=lambda view: not _is_on(view),
    goto="combat",
    press="#start-fight button",
)
findable_action(_("Next turn"), "swords", when=_is_on, press="#next-turn button")
findable_action(_("End the fight"), "flag", when=_is_on, press="#end-fight button")
findable_action(_("Prepare an encounter"), "skull", goto="combat", reach="#prepare")
findable_action(_("Spring a trap"), "triangle-alert", goto="combat", reach="#trap")
