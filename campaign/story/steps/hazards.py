"""Steps that befall creatures: statuses, harm, ailments, light and air."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.content.modules import while_on
from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.reach import shared_items
from campaign.creatures.sheets.access import on_sides
from campaign.creatures.sheets.models import PARTY, Creature
from campaign.creatures.statuses.models import Affliction
from campaign.story.steps.arguments import (
    Choice,
    Distance,
    Duration,
    Flag,
    Named,
    in_units,
    library,
)
from campaign.story.steps.naming import Who
from campaign.story.steps.registry import Calls, call, step
from campaign.table.clock import LIGHTS
from campaign.table.refusals import stale
from campaign.world.ailments.models import CONTACT_LABELS, Infection
from campaign.world.hazards.accidents import MAX_FALL_METRES
from rules.durations import MINUTE, ROUND

SKY = "sky"


@step(
    pgettext_lazy("step", "status"),
    _("Give a status"),
    icon="sparkles",
    group="hazards",
    is_offered=while_on("statuses"),
    key=Named(_("Status"), among=library("statuses")),
    who=Who(),
    seconds=Duration(_("Duration"), optional=True),
    for_fight=Flag(pgettext_lazy("step", "for the fight")),
    secret=Flag(pgettext_lazy("step", "secret")),
)
def status(
    key: str, who: list[Creature], seconds: int | None, for_fight: bool | None, secret: bool | None
) -> Calls:
    """Less than a minute, or not a whole number of them, is counted in turns."""
    minutes, rest = divmod(seconds or 0, MINUTE)
    lasts = {"turns": (seconds or 0) // ROUND} if rest else {"minutes": minutes or None}
    terms = {"until": "fight" if for_fight else None, "secret": secret, **lasts}
    for creature in who:
        if not Affliction.where(creature=creature, status=key):
            yield call("give_status", creature=creature, status=key, **terms)


@step(
    pgettext_lazy("step", "cure"),
    _("Cure someone"),
    icon="heart-pulse",
    group="hazards",
    is_offered=while_on("statuses", "disease"),
    key=Named(_("Status"), among=lambda: [*library("statuses")(), *library("diseases")()]),
    who=Who(),
)
def cure(key: str, who: list[Creature]) -> Calls:
    for creature in who:
        while affliction := Affliction.where(creature=creature, status=key).first():
            yield call("lift_status", affliction=affliction)
        for infection in Infection.where(creature=creature, disease=key):
            yield call("cure_disease", infection=infection)


@step(
    pgettext_lazy("step", "disease"),
    _("Expose to a disease"),
    icon="biohazard",
    group="hazards",
    is_offered=while_on("disease"),
    key=Named(_("Disease"), among=library("diseases")),
    contact=Choice(_("Contact"), optional=True, among=CONTACT_LABELS),
    who=Who(),
    certain=Flag(pgettext_lazy("step", "with no test")),
)
def disease(key: str, contact: str | None, who: list[Creature], certain: bool | None) -> Calls:
    yield call("risk_contagion", creatures=who, disease=key, contact=contact, certain=certain)


@step(
    pgettext_lazy("step", "radiation"),
    _("Expose to radiation"),
    icon="radiation",
    group="hazards",
    is_offered=while_on("radiation"),
    source=Named(_("Source"), among=library("radiation_sources")),
    seconds=Duration(_("Duration"), optional=True),
    who=Who(),
)
def radiation(source: str, seconds: int | None, who: list[Creature]) -> Calls:
    yield call("irradiate", creatures=who, source=source, **(in_units(seconds) if seconds else {}))


@step(
    pgettext_lazy("step", "fall"),
    _("A fall"),
    icon="arrow-down-to-line",
    group="hazards",
    is_offered=while_on("hazards"),
    metres=Distance(_("Height"), most=MAX_FALL_METRES, usual="6 m"),
    who=Who(),
)
def fall(metres: float, who: list[Creature]) -> Calls:
    yield call("fall", creatures=who, metres=metres)


@step(
    pgettext_lazy("step", "no air"),
    _("Cut off the air"),
    icon="waves",
    group="hazards",
    is_offered=while_on("hazards"),
    who=Who(),
)
def no_air(who: list[Creature]) -> Calls:
    yield call("cut_air", creatures=who)


@step(
    pgettext_lazy("step", "air"),
    _("Give back the air"),
    icon="wind",
    group="hazards",
    is_offered=while_on("hazards"),
    who=Who(),
)
def air(who: list[Creature]) -> Calls:
    airless = rulebook().airless_status
    if choking := [each for each in who if Affliction.where(creature=each, status=airless)]:
        yield call("cut_air", creatures=choking, breathes=True)


@step(
    pgettext_lazy("step", "light"),
    _("Change the light"),
    icon="sun",
    group="hazards",
    is_offered=while_on("hazards"),
    level=Choice(_("Light"), among={**LIGHTS, SKY: pgettext_lazy("step", "sky")}),
)
def light(level: str) -> Calls:
    if level != SKY or rulebook().options.hazards:
        yield call("set_light", light=None if level == SKY else level)


@step(
    pgettext_lazy("step", "torch"),
    _("Light a torch"),
    icon="flame",
    group="hazards",
    is_offered=while_on("hazards"),
)
def torch() -> Calls:
    """From the party's bag, or else from a character's own gear."""
    carried = (item for each in on_sides(*PARTY).where(absent=False) for item in each.gear)
    for item in (*shared_items().where(pile=Item.Pile.BAG), *carried):
        if item.kind == Item.Kind.LIGHT and item.is_at_hand and not item.lit:
            yield call("light_torch", item=item, lit=True)
            return
    raise stale(gettext("The party has nothing left to light."))
