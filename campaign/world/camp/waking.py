"""A character's night in a few private lines, holding only what they would know."""

from django.utils.translation import gettext as _

from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import from_statuses
from campaign.creatures.timers.dues import Moment
from campaign.table.cards import Card, presents
from campaign.table.models import Facts
from campaign.table.time_words import days_words
from campaign.table.wording import bold, in_language, phrase
from campaign.world.camp.models import Camp
from campaign.world.supplies.privation import FELT_LABELS, NEED_LABELS, days_without, stage_of
from campaign.world.supplies.stocks import STOCK_LABELS, Stock, needs_of


def summary_of(moment: Moment, camp: Camp, creature: Creature) -> Facts:
    book, who = moment.book, str(creature.pk)
    return {
        "who": creature.name,
        "at": moment.now,
        "before": camp.dusk_hp.get(who, creature.hp),
        "after": creature.hp,
        "rested": camp.rested and who not in camp.sleepless,
        "watch": creature.watch,
        "statuses": [each.status.name for each in from_statuses(book, creature)],
        "needs": {
            need: {
                "days": days_without(creature, need),
                "stage": stage_of(book, creature, need),
                "left": Stock(need, moment).days,
            }
            for need in needs_of(book)
        },
    }


def summary_lines(facts: Facts) -> list[str]:
    lines = [_("You got some sleep.") if facts["rested"] else _("You had no rest.")]
    if facts["watch"]:
        lines[0] += " " + _("You stood watch %d.") % facts["watch"]
    change = _("HP since dusk: %(before)d → %(after)d")
    lines.append(
        change % facts if facts["before"] != facts["after"] else _("%d HP") % facts["after"]
    )
    lines += [
        f"{NEED_LABELS[need]} · {days_words(each['days'])} · {FELT_LABELS[each['stage']]}"
        for need, each in facts["needs"].items()
        if each["days"]
    ]
    left = (
        f"{STOCK_LABELS[need]} · {days_words(each['left'])}"
        for need, each in facts["needs"].items()
    )
    lines += [_("Left: %s") % ", ".join(left)] if facts["needs"] else []
    statuses = ", ".join(dict.fromkeys(map(in_language, facts["statuses"])))
    return [*lines, statuses] if statuses else lines


@presents("morning")
def morning_card(facts: Facts) -> Card:
    title = phrase(_("%(who)s wakes up"), who=bold(facts["who"]))
    return Card(title, working=summary_lines(facts), topics=["night"])
