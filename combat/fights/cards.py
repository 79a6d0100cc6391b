"""How a fight's entries read."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.abilities import ability_label
from campaign.creatures.sheets.working import term
from campaign.table.cards import Card, presents, presents_sentence
from campaign.table.models import Facts
from campaign.table.wording import bold, number, phrase


@presents("initiative")
def initiative_card(facts: Facts) -> Card:
    rolls = sorted(facts["rolls"], key=lambda roll: -roll["total"])
    working = [
        phrase(
            "%(total)s %(who)s (%(dice)s %(agility)s)",
            total=bold(number(roll["total"])),
            who=roll["who"],
            dice=" + ".join(str(die["face"]) for die in roll["dice"]),
            agility=term(roll["agility"], ability_label(facts, "agi")),
        )
        for roll in rolls
    ]
    return Card(gettext("Initiative"), working=working, topics=["turns"])


@presents("fight_started")
def fight_started_card(facts: Facts) -> Card:
    """Its name is the GM's, and may say too much."""
    return Card(bold(gettext("A fight begins")), body=facts.get("name", ""), topics=["turns"])


@presents("reinforcements")
def reinforcements_card(facts: Facts) -> Card:
    return Card(gettext("Reinforcements"), body=facts.get("name", ""), topics=["turns"])


@presents("turn")
def turn_card(facts: Facts) -> Card:
    words = {"round": bold(facts["round"]), "who": bold(facts["who"])}
    title = phrase(gettext("Round %(round)s · %(who)s’s turn"), **words)
    if facts.get("ahead"):
        title = phrase(
            gettext("To hide that turn, players are already shown: %(turn)s"), turn=title
        )
    return Card(title)


presents_sentence("turn_delayed", _("%(who)s waits for a better moment"), "turns")
presents_sentence("turn_forfeit", _("%(who)s forfeits a turn"), "turns")
presents_sentence("stalled", _("Nobody in the fight can act"))
presents_sentence("fled", _("%(who)s leaves the fight"))
presents_sentence("reordered", _("%(who)s changes place in the order"))
presents_sentence("fight_ended", _("The fight is over"), "turns")
presents_sentence("discarded", _("Discarded: %(what)s"))
