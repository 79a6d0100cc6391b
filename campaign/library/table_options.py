"""The GM changes the table's options, or its core."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Unpack

from django.forms import fields_for_model
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.modules import unused_item_kinds
from campaign.content.options.models import TableOptions
from campaign.content.rulebook import rulebook
from campaign.creatures.gear.reach import types_at_hand
from campaign.creatures.sheets.abilities import ability_label, defence_label, naming, sheet_values
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature
from campaign.creatures.sheets.scaling import defence_on_a_d20, scaled_values
from campaign.creatures.sheets.totals import defence_of
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.edits import Edit, edit_facts, edit_lines
from campaign.table.forms import ActionForm, EditForm, field_of
from campaign.table.models import CREATED, Facts
from campaign.table.panels import fragment, gm_tab, panel
from campaign.table.past.repeating import Former, change_repeated
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import stale
from campaign.table.state.rows import row_of
from campaign.table.view import View, section
from campaign.table.wording import in_language, number
from rules.armour import scaled_defence
from rules.cores import CORES, Core, core_of
from rules.options import CoreKey, Options

SHORT_NAME = 6  # Of an ability, for six to fit across a phone.
# The core, the kit and the levels have actions of their own.
NOT_OPTIONS = ("id", "campaign", "serial", "archived", "core", "kit", "kit_name", "levels")
# These options do nothing unless one of their modules is on.
MODULES_OF_OPTIONS = {
    "survivors": ("survival",),
    "meals": ("hunger", "thirst"),
    "dim_light": ("hazards",),
    "successes": ("survival", "disease", "radiation"),
    "damage_lines": ("damage_types",),
    "or_dies": ("damage_types",),
    "fallout_unit": ("radiation",),
    "dump_unit": ("radiation",),
}
CORES_OF_OPTIONS = {
    name: [key for key, each in CORES.items() if name in each.own_options]
    for core in CORES.values()
    for name in core.own_options
}


class OptionsForm(EditForm):
    def dress(self, shown: Mapping[str, Any]) -> None:
        rules = shown["rules"]
        idle = {name for name, cores in CORES_OF_OPTIONS.items() if rules["core"] not in cores}
        idle |= {
            name for name, modules in MODULES_OF_OPTIONS.items() if not any(map(rules.get, modules))
        }
        if CORES[rules["core"]].low_is_best:  # It has no total to count successes from.
            idle.add("successes")
        if not rules["damage_lines"]:
            idle.add("or_dies")
        if rules["looting"] == "free":
            idle.add("loot")
        self.fields = {name: field for name, field in self.fields.items() if name not in idle}


OptionsForm.base_fields = fields_for_model(TableOptions, exclude=NOT_OPTIONS)


class CoreForm(ActionForm):
    core = field_of(TableOptions, "core")


@action(OptionsForm, by=GM)
def set_options(play: Play, **values: Any) -> None:
    options = TableOptions.current()
    if moved := play.change(options, **values):
        play.tell(options_changed(**edit_facts(options, moved)), EVERYONE)


@change_repeated.listen(20)
def _convert_what_another_core_wrote(play: Play, former: Former) -> None:
    old, new = core_of(Options(core=former(TableOptions.current(), "core"))), rulebook().core
    for change in list(play.changes) if old.key != new.key else ():
        if change["model"] == Creature._meta.label_lower:
            creature, fields = row_of(Creature, change["id"]), change["fields"]
            is_new = fields.get("archived") == CREATED
            names = [name for name in ABILITY_FIELDS.values() if is_new or name in fields]
            play.change(
                creature, **{it: _carried(creature.stored(it), old.key, new) for it in names}
            )


@action(CoreForm, by=GM)
def change_core(play: Play, *, core: CoreKey) -> None:
    if not use_core(play, core):
        raise stale(gettext("The table already uses this core."))
    play.tell(CORE_CHANGED(core=core), EVERYONE)


def use_core(play: Play, core: CoreKey) -> bool:
    """Converts the sheets. False if the table already uses it."""
    old, new = rulebook().core, core_of(Options(core=core))
    if not play.change(TableOptions.current(), core=core):
        return False
    # Removed creatures too, for those that a step of the story brings back.
    for creature in (*Creature.where(), *Creature.archived_rows()):
        values: Facts = {"former_values": as_written(creature, old)}
        if (on_a_d20 := defence_on_a_d20(creature)) is not None:
            values = scaled_values(creature, new, on_a_d20, values["former_values"])
        abilities = converted(creature, old, new).items()
        play.change(creature, **values, **{ABILITY_FIELDS[key]: value for key, value in abilities})
    return True


def converted(creature: Creature, old: Core, new: Core) -> dict[str, int]:
    values = {
        key: _carried(value, core, new)
        for core, written in as_written(creature, old).items()
        for key, value in written.items()
    }
    return {key: values[key] for key in ABILITY_FIELDS}


def as_written(creature: Creature, current: Core) -> dict[CoreKey, dict[str, int]]:
    """Each ability, under the core in which it was last set.

    Converting from there, an odd score or a value that another core caps is never lost.
    """
    written: dict[CoreKey, dict[str, int]] = {}
    for key, value in sheet_values(creature).items():
        origins = (
            (core, former[key])
            for core, former in creature.former_values.items()
            if key in former and _carried(former[key], core, current) == value
        )
        core, original = next(origins, (current.key, value))
        written.setdefault(core, {})[key] = original
    return written


def _carried(value: int, origin: CoreKey, to: Core) -> int:
    return value if origin == to.key else to.converted(value, core_of(Options(core=origin)))


@entry_kind("options")
def options_changed(**edit: Unpack[Edit]) -> Card:
    return Card(gettext("The table’s rules change"), working=edit_lines(edit))


CORE_CHANGED = presents_sentence(
    "core_changed", _("The table now plays on the %(core)s core"), "checks"
)


@section("rules")
def rules_section(view: View) -> Facts:
    book = rulebook()
    core = book.core
    shown = {
        **asdict(book.options),
        "cores": list(CORES),
        "unused_kinds": sorted(unused_item_kinds()),
        "difficulty": core.difficulty,
        "average": core.value_for(0),
        "rolls_damage": core.rolls_damage,
        "defence": defence_label(core.key),
        "abilities": {key: ability_label(naming(), key) for key in ABILITY_FIELDS},
        "long_names": any(len(in_language(it.name)) > SHORT_NAME for it in book.abilities.values()),
        "types": {key: in_language(each.name) for key, each in types_at_hand(view.seat).items()},
    }
    if view.seat.is_gm:
        shown["status_choices"] = choices = book.status_choices if book.options.statuses else []
        shown["status_buttons"] = [
            (key, name, book.statuses[key].shown_icon, book.statuses[key].tone)
            for key, name in choices
        ]
    return shown


@fragment("conversion", "content/options/conversion.html", by=GM)
def conversion_preview(view: View, request: HttpRequest) -> Facts:
    asked = request.GET.get("core", "")
    return conversion(asked if asked in CORES else rulebook().core.key)


def conversion(core: CoreKey) -> Facts:
    old, new = rulebook().core, core_of(Options(core=core))
    names = naming() | {"core": new.key}
    return {
        "core": new.key,
        "labels": [ability_label(names, key) for key in ABILITY_FIELDS],
        "rows": [
            {"name": it.name, "cells": _cells(it, old, new), "defence": _defence_words(it, new)}
            for it in Creature.where()
        ],
    }


def _defence_words(creature: Creature, new: Core) -> str:
    """Only for one that is scaled."""
    on_a_d20, now = defence_on_a_d20(creature), defence_of(creature)
    if on_a_d20 is None or (then := scaled_defence(new, on_a_d20)) == now:
        return ""
    return f"{defence_label(new.key)} {number(now)} → {number(then)}"


def _cells(creature: Creature, old: Core, new: Core) -> list[Facts]:
    before = sheet_values(creature)
    return [
        {
            "before": number(before[key]),
            "after": number(value),
            "capped": new.modifier(value) != old.modifier(before[key]),
        }
        for key, value in converted(creature, old, new).items()
    ]


@section("thresholds", page_only=True)
def thresholds_section(view: View) -> str:
    return "; ".join(map(str, rulebook().levels))


gm_tab("rules", _("Rules"), order=80, icon="scale", place="header")
panel("options", "content/options/options.html", slot="rules", order=10, by=GM)
