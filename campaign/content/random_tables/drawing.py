"""A draw in play: its dice, the rows that it uses up, and the facts that explain it."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import TypedDict

from django.utils.translation import gettext

from campaign.content.random_tables.checking import circle_cause
from campaign.content.random_tables.models import DrawnRow
from campaign.content.shelf import names_of, tables_of
from campaign.table.dice import Die, RecordedDice, die_facts
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import in_language
from rules.dice import Sides
from rules.packs import RandomTable, Text
from rules.table_text import split_row
from rules.tables import REAL_DICE, CircleError, Drawer, Result


class ResultFacts(TypedDict):
    text: Text
    steps: list[Facts]  # The fields of each `Pick` or `Throw`.


class SecretDrawFacts(TypedDict, total=False):
    """Those that only the GM reads."""

    missing: list[str]  # Links that name no table.
    emptied: list[Text]  # Tables that had no row left.
    hidden: list[Text]  # By result.
    hidden_in_name: Text
    secret: bool  # The draw was not public, and can be shown later.


class DrawFacts(SecretDrawFacts):
    table: Text
    results: list[ResultFacts]
    dice: list[Die]
    real_dice: bool


@dataclass(frozen=True)
class Drawn:
    results: list[Result]
    facts: DrawFacts  # Without what the table's writer hid.
    gm_facts: DrawFacts  # All of them.


class _RealDiceFirst:
    """Real dice, until a table needs one that does not exist, such as a d7. Then the server's.

    The action runs again for each die that is entered. A real die that followed one of the
    server's would be asked for one row, and then used for another.
    """

    def __init__(self, dice: RecordedDice, asking: str) -> None:
        self.dice, self.asking = dice, asking
        self.by_hand = dice.are_real
        self.any_real = False

    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        self.by_hand &= sides in REAL_DICE or sides == "F"
        self.any_real |= self.by_hand
        with self.dice.thrown_for(self.asking, by_hand=self.by_hand):
            return self.dice.roll(count, sides, purpose)


def table_name(key: str) -> Text:
    if name := names_of("tables").get(key):
        return name
    raise stale(gettext("This table is not in the library any more."), field="table")


def draw(
    play: Play,
    key: str,
    times: int = 1,
    unwanted: Callable[[Text], bool] | None = None,
    unsaved: Sequence[RandomTable] = (),
) -> Drawn:
    """It may give fewer results than asked, or none. The caller tells the journal."""
    tables = tables_of(unsaved)
    name, hidden_in_name = split_row(tables.names.get(key) or table_name(key))
    dice = _RealDiceFirst(play.dice, in_language(name))
    drawer = Drawer(
        tables,
        dice,
        drawn=lambda table: [row.mark for row in DrawnRow.where(table=table)],
        unwanted=unwanted,
        by_hand=dice.by_hand,
    )
    try:
        results = drawer.draw(key, times)
    except CircleError as error:
        raise RefusalError(circle_cause(tables, error.keys)) from error
    for table, mark in drawer.taken:
        play.create(DrawnRow, table=table, mark=mark)
    picks = [result.pick for result in results if result.pick.sides > 1]
    facts: DrawFacts = {
        "table": name,
        "results": [{"text": it.text, "steps": [*map(asdict, it.steps)]} for it in results],
        "dice": [die_facts(pick.face, pick.sides) for pick in picks],
        "real_dice": dice.any_real,
    }
    emptied = [tables.names[each] for each in drawer.emptied]
    gm_facts: DrawFacts = {**facts, "missing": drawer.missing, "emptied": emptied}
    if hidden_in_name or any(result.hidden for result in results):
        gm_facts |= {"hidden": [it.hidden for it in results], "hidden_in_name": hidden_in_name}
    return Drawn(results, facts, gm_facts)


def draw_some(play: Play, key: str, times: int) -> Drawn:
    drawn = draw(play, key, times)
    if not drawn.results:
        raise stale(empty_line(drawn.facts["table"]))
    return drawn


def empty_line(name: Text) -> str:
    return gettext("The table “%s” is empty: no row is left to draw.") % in_language(name)
