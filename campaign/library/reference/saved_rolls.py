"""The page on saved rolls and their bands."""

from collections.abc import Iterator

from campaign.library.reference.pages import Block, Links
from campaign.library.reference.paragraphs import by_ruling
from campaign.library.reference.readers import Reader


def saved_rolls_page(reader: Reader) -> Iterator[Block]:
    yield by_ruling(
        "A saved roll is a formula and named bands. Its result is the first band that reaches as "
        "high as the total. A band that ends at a share of a value is rounded down."
    )
    yield by_ruling(
        "A bonus always helps. It raises the value that the bands are shares of, if there is one. "
        "Otherwise it is added to the total, or taken from it where low is best."
    )
    yield by_ruling(
        "Each step of advantage or disadvantage adds one die, and the best or the worst are kept. "
        "If the first dice explode, are rerolled or are counted, the whole formula is rolled again."
    )
    yield by_ruling(
        "Statuses bear on a saved roll that names an ability or a skill, as on a check. One that "
        "replaces checks has no difficulty, and any band that is not bad passes. Saves and attacks "
        "stay those of the core."
    )
    yield Links(["checks"])
