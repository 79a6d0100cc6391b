"""What Ctrl K finds: rests, the camp, the road and the clock."""

from django.utils.translation import gettext_lazy as _

from campaign.content.modules import is_on
from campaign.table.actions import PLAYERS
from campaign.table.finding import findable_action
from campaign.table.view import View
from campaign.world.rests.panels import has_short_rests_section


def _can_make_camp(view: View) -> bool:
    return is_on(["night"]) and not (view["camp"]["pitched"] or view["camp"]["is_night"])


def _can_ask_for_rest(view: View) -> bool:
    return has_short_rests_section(view) and bool(view["playing"])


findable_action(
    _("Make camp"),
    "tent",
    also=_("night"),
    when=_can_make_camp,
    goto="camp",
    press="#make-camp button",
)
findable_action(
    _("Short rest"), "coffee", when=has_short_rests_section, press="#rests [data-action=short_rest]"
)
findable_action(
    _("Short rest"),
    "coffee",
    by=PLAYERS,
    when=_can_ask_for_rest,
    press="[data-action=ask_for_rest] button",
)
findable_action(_("Night’s rest"), "bed", also=_("long rest, sleep"), popup="part/rest")
findable_action(_("The clock"), "clock", also=_("time, skip ahead, timed event"), dialog="time")
findable_action(
    _("Add a leg"),
    "route",
    also=_("journey, route"),
    when=lambda _view: is_on(["travel"]),
    goto="travel",
    reach="#new-leg",
)
