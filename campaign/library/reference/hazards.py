"""The page on falls, air and jumps."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.figures import USUAL_MODIFIERS, length
from campaign.library.reference.pages import Block, Heading, Page, Table, ruling, written
from campaign.library.reference.readers import Reader
from campaign.library.reference.travel import credit
from campaign.table.wording import signed
from rules.air import gasping_rounds, held_breath_seconds
from rules.cores.base import NEUTRAL_SCORE
from rules.movement import METRES_PER_FALL_DIE, RUN_UP_METRES, jump


def hazards_page(reader: Reader) -> Page:
    book = reader.book
    return Page(
        "hazards",
        _("Falls, air and jumps"),
        [*_falls(), *_air(reader), *_jumps(reader), credit()],
        about=_("Heights, held breath, run-ups"),
        related=(f"status-{book.fall_status}", f"status-{book.airless_status}", "health"),
    )


def _falls() -> Iterator[Block]:
    step = length(METRES_PER_FALL_DIE)
    yield Heading(_("Falls"))
    yield written(_("Every %(step)s of a fall deals 1d6, and you land prone."), step=step)
    yield ruling(
        _(
            "What is left over under %(step)s does not count, so a shorter drop does nothing. "
            "The dice have no ceiling, and defence does not help."
        ),
        step=step,
    )


def _air(reader: Reader) -> Iterator[Block]:
    yield Heading(_("Without air"))
    yield written(
        _(
            "Your breath lasts a minute, and one more per point of %(ability)s modifier: never "
            "under %(seconds)s seconds. You then hold on for a round per point, and always one. "
            "A round later you are at 0 HP, and nothing heals you before you breathe."
        ),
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
    yield ruling(_("Lack of air does not itself kill, except in the deepest paralysis."))


def _jumps(reader: Reader) -> Iterator[Block]:
    strength = reader.ability("str")
    yield Heading(_("Jumps"))
    yield written(
        _(
            "After a run-up, you clear a third of your %(ability)s score in metres; the run-up "
            "for that is %(run)s. Upwards, you clear 1 m and a third of your modifier."
        ),
        ability=strength,
        run=length(RUN_UP_METRES),
    )
    yield written(
        _(
            "Doing better may take %(strength)s (Athletics), and landing on difficult terrain "
            "%(agility)s (Acrobatics)."
        ),
        strength=strength,
        agility=reader.ability("agi"),
    )
    yield ruling(
        _(
            "Both checks pass as a save would. Failing the first, you fall short; failing the "
            "second, you end up prone."
        )
    )
    yield ruling(_("Each full tenth beyond your reach makes the first one point harder."))
    yield ruling(_("From a standstill, halve both. A height is never below 0."))
    scores = {each: NEUTRAL_SCORE + 2 * each for each in USUAL_MODIFIERS}
    if reader.book.core.has_scores:
        yield written(_("With a run-up:"))
    else:
        yield ruling(
            _("This core has no score, so take %(base)s + twice the modifier. With a run-up:"),
            base=NEUTRAL_SCORE,
        )
    rows = []
    for modifier, score in scores.items():
        reach = jump(score, run_up=True)
        rows.append((f"{score} ({signed(modifier)})", length(reach.long), length(reach.high)))
    yield Table((_("Score (modifier)"), _("Long jump"), _("High jump")), rows)
