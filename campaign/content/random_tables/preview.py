"""A draw that leaves no trace, for whoever is writing a table."""

from django.utils.translation import gettext

from campaign.content.random_tables.checking import circle_cause
from campaign.content.shelf import tables_of
from campaign.table.dice import SERVERS_DICE
from campaign.table.refusals import cause_of
from campaign.table.wording import in_language
from rules.messages import RuleError
from rules.packs import RandomTable, Text
from rules.tables import CircleError, Drawer


def sample(table: RandomTable) -> str:
    """The result, or why there is none."""
    drawer = Drawer(tables_of([table]), SERVERS_DICE)
    try:
        [result] = drawer.draw(table.key)
    except CircleError as error:
        return circle_cause(drawer.tables, error.keys)
    except RuleError as error:
        return cause_of(error)
    return "\n".join(filter(None, (in_language(result.text), hidden_line(result.hidden))))


def hidden_line(hidden: Text) -> str:
    words = in_language(hidden).replace("\n", " · ")
    return words and gettext("For the GM alone: %s") % words


def missing_line(written: str) -> str:
    return gettext("“%s” is neither a table of the library nor dice that can be rolled.") % written
