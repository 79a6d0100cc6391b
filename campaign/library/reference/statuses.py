"""The pages on statuses: the pack's, and those that the GM invented."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.content.shelf import built_in
from campaign.creatures.statuses.cards import ends_words
from campaign.creatures.statuses.inventing import effects_words
from campaign.creatures.statuses.lifetime import end_after
from campaign.library.reference.figures import USUAL_MODIFIERS
from campaign.library.reference.pages import Block, Heading, Links, Notes, Page, Paragraph, Table
from campaign.library.reference.paragraphs import by_rule, by_ruling, from_pack
from campaign.library.reference.readers import Reader, statuses_given_by
from campaign.table.wording import in_language, signed
from rules.air import rounds_without_air
from rules.cores.two_d6 import POINTS_PER_STEP
from rules.durations import ROUND
from rules.packs import ModifyRolls, Status, Tick
from rules.statuses import Condition


def status_pages(reader: Reader) -> Iterator[Page]:
    """With statuses off, the one that lack of air gives is left, under the hazards."""
    for status in reader.statuses:
        causes = (each for each in reader.damage_types if status.key in statuses_given_by(each))
        yield Page(
            f"status-{status.key}",
            in_language(status.name),
            [*_status(reader, status)],
            parent="statuses" if reader.book.options.statuses else "hazards",
            related=(*(f"type-{each.key}" for each in causes), "checks", "turns"),
            tone=status.tone,
            icon=status.shown_icon,
        )


def statuses_page(reader: Reader) -> Iterator[Block]:
    yield by_rule("Statuses come and go. Most allow a save, which eases or ends them.")
    yield by_ruling(
        "Having a status twice makes it no worse, but each cause has to end before it goes. "
        "A creature that is immune to a status does not gain it."
    )
    yield Heading(_("How long it lasts"))
    yield by_ruling(
        "A status lasts some turns, the fight, the day or a time on the clock, or until a "
        "save succeeds. The GM may lift it, or call for a save, at any time."
    )
    yield by_ruling(
        "Turns are those of the victim, and are counted off as each ends. A status gained "
        "during your own turn counts from your next."
    )
    yield by_ruling(
        "While a save against losing your turn waits, you cannot act. A turn lost in that wait "
        "counts towards the status."
    )
    yield by_ruling(
        "Where a save can end it, that save is rolled at the end of each of those turns."
    )
    yield by_ruling("The end of a fight also ends every status that is counted in turns.")
    yield by_ruling("One that lasts for the fight, and finds none, ends at dawn.")
    if reader.is_gm:
        note = _("A secret status changes no roll until you reveal it: the sum would give it away.")
        yield Notes([Paragraph(note, "ruling")])
    yield Links(["turns", "checks", "damage-types", "clock"])


def _status(reader: Reader, status: Status) -> Iterator[Block]:
    core, condition = reader.book.core, Condition(status)
    if reader.is_own("statuses", status):
        if status.key in built_in("statuses"):
            yield by_ruling("The GM changed this status for your table.")
        else:
            yield by_ruling("The GM invented this status for your table.")
        if text := in_language(status.text):
            yield Paragraph(text, "ruling")
        yield from _effects_table(status)
    yield from from_pack(in_language(status.rule))
    if condition.has(Tick):
        yield by_ruling("Defence does not lessen this loss, which happens only during a fight.")
    if core.low_is_best and any(each.value for each in condition.has(ModifyRolls)):
        yield by_ruling(
            "On this core, every full %(points)s points of bonus or malus become one step of "
            "advantage or disadvantage.",
            points=POINTS_PER_STEP,
        )
    if core.ripostes and condition.forbids("action", "hostility"):
        yield by_ruling("The creature makes no riposte.")
    degrees = ("", *(each.key for each in status.degrees))
    if any(Condition(status, degree).forbids("breathing") for degree in degrees):
        yield from _without_air(reader, smothers=status.smothers)


def _effects_table(status: Status) -> Iterator[Table]:
    rows = [
        (_("Effect"), effects_words(status.effects)),
        *((in_language(each.name), effects_words(each.effects) or "–") for each in status.degrees),
        (_("Lasts"), ", ".join(ends_words(end_after(status.lasts)))),
        (_("To end it"), in_language(status.remedy)),
        (_("Medical kit"), _("It ends the status.") if status.cured_by_kit else ""),
    ]
    if told := [row for row in rows if row[1]]:
        yield Table((_("Status"), in_language(status.name)), told)


def _without_air(reader: Reader, *, smothers: bool) -> Iterator[Block]:
    if smothers:
        yield Heading(_("Without air"))
        yield by_ruling(
            "The creature holds out for this many rounds of %(seconds)s seconds. On the next it "
            "drops to 0 HP and dies; for a player character, the GM decides.",
            seconds=ROUND,
        )
    else:
        yield by_ruling(
            "In all, that makes this many rounds of %(seconds)s seconds. The drop to 0 HP that "
            "follows does not itself kill.",
            seconds=ROUND,
        )
    yield Table(
        (_("%s modifier") % reader.ability("con"), *map(signed, USUAL_MODIFIERS)),
        [(_("Rounds"), *(str(rounds_without_air(each)) for each in USUAL_MODIFIERS))],
    )
