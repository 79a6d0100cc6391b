"""Steps of experience, of levels and of rests."""

import re
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.creatures.sheets.models import Creature
from campaign.story.steps.arguments import Flag, Number
from campaign.story.steps.journey import end_of_fight
from campaign.story.steps.naming import Who
from campaign.story.steps.registry import Calls, call, step
from rules.packs.sheets import MAX_EXPERIENCE


class Points(Number):
    """Such as "450", "1 800" or "450 XP"."""

    def read(self, words: str) -> Any:
        return super().read(re.sub(r"(?i)\s|(?:xp|px)$", "", words))


@step(
    pgettext_lazy("step", "experience"),
    _("Give experience"),
    icon="sparkles",
    group="story",
    amount=Points(_("Experience"), high=MAX_EXPERIENCE, usual=100),
    shared=Flag(pgettext_lazy("step", "shared")),
    who=Who(),
)
def experience(amount: int, shared: bool | None, who: list[Creature]) -> Calls:
    yield call("give_experience", creatures=who, amount=amount, shared=bool(shared))


@step(
    pgettext_lazy("step", "level"), _("Give a level"), icon="chevrons-up", group="story", who=Who()
)
def level(who: list[Creature]) -> Calls:
    yield call("give_level", creatures=who)


@step(pgettext_lazy("step", "short rest"), _("Short rest"), icon="coffee", group="journey")
def short_rest() -> Calls:
    yield from end_of_fight()
    yield call("short_rest")


@step(pgettext_lazy("step", "long rest"), _("Night’s rest"), icon="bed", group="journey")
def long_rest() -> Calls:
    yield from end_of_fight()
    yield call("night_rest")
