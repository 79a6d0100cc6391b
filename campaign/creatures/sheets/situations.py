"""Adjustments to one roll: a bonus, advantage or disadvantage, and modifiers left out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.abilities import naming, naming_in
from campaign.creatures.sheets.working import edge_words, modifier_facts, part_name
from campaign.table.forms import DiceForm, KeysField, whole_number_field
from campaign.table.models import Facts
from campaign.table.play import Play
from rules.modifiers import Modifier, switched

SITUATION_FIELDS = ("bonus", "edge", "why", "off")


@dataclass(frozen=True)
class Situation:
    bonus: int = 0
    edge: int = 0
    why: str = ""
    off: list[str] = field(default_factory=list)

    def applied_to(self, modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
        own = Modifier("situation", self.why, self.bonus, self.edge)
        return (*switched(modifiers, self.off), *([own] if self.bonus or self.edge else []))

    def offer_correction(
        self, play: Play, parts: Iterable[Modifier], fields: Facts, **more: Any
    ) -> None:
        listed = modifier_facts(switchable(parts))
        play.offer_correction(fields, **naming(), parts=listed, **more)


def switchable(parts: Iterable[Modifier]) -> list[Modifier]:
    counting = (part for part in parts if part.key != "situation" and (part.value or part.edge))
    return list({part.key: part for part in counting}.values())


def edge_field() -> forms.Field:
    return forms.TypedChoiceField(
        label=_("Advantage"),
        choices=lambda: edge_words().items(),
        coerce=int,
        initial=0,
        required=False,
    )


class SituationForm(DiceForm):
    """Its four fields reach the action as one `situation`."""

    correctable: ClassVar[tuple[str, ...]] = ("why",)

    bonus = whole_number_field(_("Bonus or malus"), -99, 99, initial=0)
    edge = edge_field()
    why = forms.CharField(label=_("Because of"), max_length=40, required=False)
    off = KeysField(label=_("Leave out"), required=False)

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        situation = Situation(**{name: arguments.pop(name) for name in SITUATION_FIELDS})
        return {**arguments, "situation": situation}

    def dress_for_correction(self, replay: Facts) -> None:
        if parts := replay.get("parts"):
            self.offer("off", [(part["key"], part_name(naming_in(replay), part)) for part in parts])
