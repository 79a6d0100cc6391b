from dataclasses import fields
from typing import Any

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.table.models import SoleRow
from campaign.table.wording import in_language
from rules.cores import CORES
from rules.options import Options
from rules.packs.built_in import FILES, FIRST_KIT, kit_pack


def ruling(label: Any, **choices: Any) -> "models.CharField[str, str]":
    """The first choice is the default."""
    return models.CharField(label, max_length=12, choices=choices, default=next(iter(choices)))


def core_choices() -> dict[str, str]:
    """A function, so that a new core needs no migration."""
    return {key: key for key in CORES}


def kit_choices() -> dict[str, str]:
    return {key: in_language(kit_pack(key).name) for key in FILES}


class TableOptions(SoleRow):
    # The built-in kit whose content lies under the GM's own. Its rules were copied into this row.
    kit = models.CharField(_("Kit"), max_length=20, choices=kit_choices, default=FIRST_KIT)
    kit_name = models.JSONField(_("Kit"), default=str, blank=True)  # Of one from a file.
    levels = models.JSONField(_("Experience for each level"), default=list, blank=True)
    core = models.CharField(_("Core"), max_length=12, choices=core_choices, default=Options.core)
    damage_types = models.BooleanField(_("Damage types"), default=True)
    statuses = models.BooleanField(_("Statuses"), default=True)
    night = models.BooleanField(_("Camp and night"), default=True)
    travel = models.BooleanField(_("Travel"), default=True)
    survival = models.BooleanField(_("Survival and orientation"), default=True)
    hunger = models.BooleanField(_("Hunger"), default=True)
    thirst = models.BooleanField(_("Thirst"), default=True)
    hazards = models.BooleanField(_("Light, falls and air"), default=True)
    disease = models.BooleanField(_("Disease"), default=True)
    radiation = models.BooleanField(_("Radiation"), default=True)
    at_zero = ruling(
        _("A player character at 0 HP"),
        down=_("Is down"),
        dead=_("Dies, if the GM confirms"),
        saves=_("Rolls death saves"),
    )
    or_dies = ruling(
        _("A failed save against death"),
        dies=_("Kills"),
        zero=_("Leaves player characters and bosses at 0 HP"),
    )
    critical = ruling(
        _("A critical on 2d10"),
        double=_("Any double that hits"),
        double_ten=_("A double 10"),
        nineteen=_("19 or 20 on the dice"),
        gm=_("Only when the GM says so"),
    )
    ranged_riposte = models.BooleanField(_("Ranged attacks draw a riposte (2d10)"), default=True)
    partial_saves = models.BooleanField(_("A partial success passes a save (2d6)"), default=True)
    d20_edge = ruling(
        _("Advantage on d20"), strongest=_("Only the strongest of each counts"), sum=_("Adds up")
    )
    loot = ruling(_("The loot roll"), party=_("One for the party"), player=_("One per character"))
    enemy_saves = ruling(
        _("Saves of the GM’s creatures"), automatic=_("Rolled at once"), asked=_("Wait for the GM")
    )
    successes = ruling(
        _("Counting successes"), core=_("From a check’s total"), pool=_("With a pool of d6")
    )
    survivors = ruling(_("The survival test"), each=_("One per character"), guide=_("One guide’s"))
    dim_light = ruling(_("Dim light hinders"), all=_("All rolls"), sight=_("Rolls that need sight"))
    meals = ruling(
        _("Meals"), automatic=_("Taken daily, while stocks last"), by_hand=_("Only when served")
    )
    fallout_unit = ruling(
        _("Fresh fallout gives a level in"),
        minute=_("3 minutes"),
        hour=_("3 hours"),
        day=_("3 days"),
    )
    dump_unit = ruling(
        _("A waste dump gives a level in"),
        hour=_("80 hours"),
        minute=_("80 minutes"),
        day=_("80 days"),
    )
    damage_lines = models.BooleanField(_("Damage types fire their lines"), default=True)
    rest = ruling(_("The night’s rest heals"), die=_("By a roll of 1d6"), full=_("In full"))
    looting = ruling(_("Looting"), die=_("By a roll of 1d6"), free=_("Free: anyone takes anything"))
    grouped_turns = models.BooleanField(_("Foes of one kind share a turn"), default=False)
    shelter = ruling(_("The camp’s shelter"), dome=_("Dome"), tent=_("Tent"))
    look = ruling(_("Look"), night=_("Starry night"), dusk=_("Dusk"), ash=_("Ashes"))

    class Meta(SoleRow.Meta):
        constraints = (models.UniqueConstraint(fields=["campaign"], name="one_options"),)

    def __str__(self) -> str:
        return gettext("Table options")

    @property
    def for_rules(self) -> Options:
        return Options(**{field.name: getattr(self, field.name) for field in fields(Options)})
