"""The pages on falls, air and jumps, and on light."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.creatures.gear.models import Item
from campaign.library.reference.figures import USUAL_MODIFIERS, length, span
from campaign.library.reference.pages import Block, Heading, Links, Table
from campaign.library.reference.paragraphs import by_option, by_rule, by_ruling
from campaign.library.reference.readers import Reader
from campaign.library.reference.travel import credit
from campaign.table.clock import LIGHTS
from campaign.table.wording import signed
from rules.air import gasping_rounds, held_breath_seconds
from rules.cores.base import NEUTRAL_SCORE
from rules.movement import METRES_PER_FALL_DIE, RUN_UP_METRES, jump

USUAL_DARKVISION = 18


def hazards_page(reader: Reader) -> Iterator[Block]:
    book, step = reader.book, length(METRES_PER_FALL_DIE)
    yield Heading(_("Falls"))
    if book.fall_status:
        yield by_rule("Every %(step)s of a fall deals 1d6, and you land prone.", step=step)
    else:
        yield by_rule("Every %(step)s of a fall deals 1d6.", step=step)
    yield by_ruling(
        "What is left over under %(step)s does not count, so a shorter drop does nothing. "
        "The dice have no ceiling, and defence does not help.",
        step=step,
    )
    yield from _air(reader)
    yield from _jumps(reader)
    yield credit()
    yield Links([f"status-{book.fall_status}", f"status-{book.airless_status}", "health"])


def _air(reader: Reader) -> Iterator[Block]:
    yield Heading(_("Without air"))
    yield by_rule(
        "Your breath lasts a minute, and one more per point of %(ability)s modifier: never "
        "under %(seconds)s seconds. You then hold on for a round per point, and always one. "
        "A round later you are at 0 HP, and nothing heals you before you breathe.",
        ability=reader.ability("con"),
        seconds=held_breath_seconds(min(USUAL_MODIFIERS)),
    )
    yield Table(
        (_("%s modifier") % reader.ability("con"), *map(signed, USUAL_MODIFIERS)),
        [
            (_("Seconds"), *(str(held_breath_seconds(each)) for each in USUAL_MODIFIERS)),
            (_("Then rounds"), *(str(gasping_rounds(each)) for each in USUAL_MODIFIERS)),
        ],
    )
    yield by_ruling("Lack of air does not itself kill, except in the deepest paralysis.")


def _jumps(reader: Reader) -> Iterator[Block]:
    strength = reader.ability("str")
    yield Heading(_("Jumps"))
    yield by_rule(
        "After a run-up, you clear a third of your %(ability)s score in metres; the run-up "
        "for that is %(run)s. Upwards, you clear 1 m and a third of your modifier.",
        ability=strength,
        run=length(RUN_UP_METRES),
    )
    yield by_rule(
        "Doing better may take %(strength)s (Athletics), and landing on difficult terrain "
        "%(agility)s (Acrobatics).",
        strength=strength,
        agility=reader.ability("agi"),
    )
    yield by_ruling(
        "Both checks pass as a save would. Failing the first, you fall short; failing the "
        "second, you end up on the ground."
    )
    yield by_ruling("Each full tenth beyond your reach makes the first one point harder.")
    yield by_ruling("From a standstill, halve both. A height is never below 0.")
    if reader.book.core.has_scores:
        yield by_rule("With a run-up:")
    else:
        yield by_ruling(
            "This core has no score, so take %(base)s + twice the modifier. With a run-up:",
            base=NEUTRAL_SCORE,
        )
    rows = []
    for modifier in USUAL_MODIFIERS:
        score = NEUTRAL_SCORE + 2 * modifier
        reach = jump(score, run_up=True)
        rows.append((f"{score} ({signed(modifier)})", length(reach.long), length(reach.high)))
    yield Table((_("Score (modifier)"), _("Long jump"), _("High jump")), rows)


def light_page(reader: Reader) -> Iterator[Block]:
    yield from _levels(reader)

    yield Heading(_("Seeing in the dark"))
    yield by_rule(
        "Within its range, darkvision cancels dim light and darkness alike; an elf’s or a "
        "dwarf’s reaches %(range)s. Blindsight, such as a bat has, needs no light at all.",
        range=length(USUAL_DARKVISION),
    )
    yield by_ruling("Unless both creatures stand on the map, darkvision counts as in range.")

    yield Heading(_("The light of the scene"))
    yield by_ruling(
        "Unless the GM sets it, the scene is bright by day and dim at night. One lit source "
        "makes it bright for all, and burns for %(time)s by default.",
        time=span(Item().minutes, "minute"),
    )
    yield by_ruling(
        "The GM may give a creature a light of its own. An attack reads the light at its target."
    )

    yield Heading(_("Light on a map"))
    yield by_ruling(
        "An attack reads the light at its target’s token, and any other roll the light at "
        "the roller’s. A light that the GM gave a creature comes before the map’s."
    )
    yield by_ruling("If only one side of an attack has a token, the light at that token applies.")
    yield by_ruling(
        "A target on the map that its attacker’s player cannot see counts as in darkness, "
        "which only blindsight lifts."
    )
    yield credit()
    yield Links(["checks", "clock", "status-blinded"])


def _levels(reader: Reader) -> Iterator[Block]:
    blind = _("As if blind: double disadvantage to see")
    rows = [
        (str(LIGHTS["bright"]), _("Daylight, a room full of lamps"), _("No effect")),
        (str(LIGHTS["dim"]), _("The night sky, a dying fire"), _("Disadvantage")),
        (str(LIGHTS["dark"]), _("A black night, a lightless dungeon"), blind),
    ]
    yield Table((_("Light"), _("For example"), _("Effect")), rows)
    if reader.book.options.dim_light == "all":
        yield by_option("Dim light hinders every roll.")
    else:
        yield by_option("Dim light hinders only the rolls that need sight.")
    yield by_ruling(
        "Darkness makes a blinded creature no worse, and light does not give it back its "
        "sight. Tests that cover hours ignore light."
    )
