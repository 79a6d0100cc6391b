"""The page on abilities, checks, advantage and saves."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.creatures.sheets.models import ABILITY_FIELDS
from campaign.creatures.sheets.working import grade_word
from campaign.library.reference.pages import Block, Heading, Links, Paragraph, Table
from campaign.library.reference.paragraphs import by_option, by_rule, by_ruling, from_core
from campaign.library.reference.readers import Reader
from campaign.table.wording import number
from rules.cores.two_d6 import POINTS_PER_STEP
from rules.modifiers import MAX_EDGE


def checks_page(reader: Reader) -> Iterator[Block]:
    yield from _check(reader)
    core = reader.book.core
    low, high = core.ability_range
    yield Heading(_("Abilities"))
    yield by_ruling(
        "A sheet rates %(abilities)s, each from %(low)s to %(high)s.",
        abilities=", ".join(map(reader.ability, ABILITY_FIELDS)),
        low=number(low),
        high=number(high),
    )
    yield from_core(core.modifier_rule)
    yield from _edge(reader)
    yield from _saves(reader)
    yield Links(["attack", "statuses"])


def _check(reader: Reader) -> Iterator[Block]:
    core = reader.book.core
    if core.difficulty is not None:
        yield by_ruling(
            "Roll %(dice)s, then add the ability’s modifier, the skill and any bonus. "
            "The check succeeds if the total reaches the difficulty: %(difficulty)s, "
            "unless the GM sets another.",
            dice=core.key,
            difficulty=core.difficulty,
        )
        return
    yield by_ruling(
        "Roll %(dice)s and do not add them up: compare each die with the ability’s value. "
        "Low is good, and a double 6 is always a fumble.",
        dice=core.key,
    )
    grades = {"success": _("Both"), "partial": _("Only one"), "failure": _("Neither")}
    yield Table(
        (_("Dice at or under the value"), _("Result")),
        [(dice, grade_word(grade, core.key)) for grade, dice in grades.items()],
    )
    yield by_rule("A double 1 is a critical success.")


def _edge(reader: Reader) -> Iterator[Block]:
    core = reader.book.core
    yield Heading(_("Advantage and disadvantage"))
    steps = _("Each step adds one die to the roll, up to %(most)s.") % {"most": MAX_EDGE}
    yield Paragraph(f"{steps} {_(core.keep_rule)}", "ruling")
    adding = _("Steps add up, and an advantage cancels a disadvantage.")
    if "d20_edge" not in core.own_options:
        yield Paragraph(adding, "ruling")
    elif reader.book.options.d20_edge == "sum":
        yield Paragraph(adding, "option")
    else:
        yield by_option(
            "Steps do not add up: only the strongest advantage and the strongest "
            "disadvantage count, one against the other."
        )
    if core.low_is_best:
        yield by_ruling(
            "Skills, bonuses and maluses are totalled, and every full %(points)s points "
            "become one step.",
            points=POINTS_PER_STEP,
        )


def _saves(reader: Reader) -> Iterator[Block]:
    core, options = reader.book.core, reader.book.options
    yield Heading(_("Saves"))
    if core.difficulty is None:
        yield by_ruling("A save is an ordinary check, made to escape harm.")
        if options.partial_saves:
            yield by_option("A partial success is enough to pass it.")
        else:
            yield by_option("A partial success is not enough to pass it.")
    else:
        yield by_ruling(
            "A save is a check against %(difficulty)s, made to escape harm.",
            difficulty=core.difficulty,
        )
    yield Paragraph(
        _("Players roll their own saves. Those of the GM’s creatures are rolled at once.")
        if options.enemy_saves == "automatic"
        else _("Players roll their own saves. Those of the GM’s creatures wait for the GM."),
        "option",
    )
