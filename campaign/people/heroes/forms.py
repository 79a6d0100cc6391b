"""What a new hero is made from: a starting character and its adjustments, or a paper sheet."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.emblems.guessing import EMBLEMS
from campaign.creatures.money.coins import MoneyField
from campaign.creatures.resources.models import Refill
from campaign.creatures.rows import ABILITY_LABELS
from campaign.creatures.sheets.editing import ability_range_words
from campaign.creatures.sheets.health import MAX_HP
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature
from campaign.table.forms import DecimalField, KeysField, field_of
from campaign.table.refusals import cause_of
from campaign.table.repeated import Repeated, RepeatedForm
from rules import dice
from rules.growth import MAX_LEVEL
from rules.messages import RuleError
from rules.packs.base import LONGEST_FORMULA
from rules.packs.items import MAX_DIFFICULTY
from rules.packs.sheets import MAX_ATTACKS, MAX_EXPERIENCE, MAX_ROWS_PER_SHEET

SLOT_LEVELS = 9
HIT_DICE = (4, 6, 8, 10, 12)
METRES_PER_UNIT = {"m": 1, "ft": 0.3}  # As games round it.
LONGEST_LIST = 4000
MOST_NAMED_SKILLS = 200
ATTACK_KINDS = {"melee": _("Melee"), "ranged": _("Ranged"), "attack_spell": _("Spell")}


class Figure(forms.IntegerField):
    """As it is printed: "+5", or "−1" with a true minus sign."""

    def __init__(self, label: Any, low: int = -99, high: int = 99, **options: Any) -> None:
        options.setdefault("required", False)
        super().__init__(label=label, min_value=low, max_value=high, **options)

    def to_python(self, value: Any) -> int | None:
        typed = "".join(str("" if value is None else value).split())
        return super().to_python(typed.replace("−", "-").replace("–", "-"))


class Score(Figure):
    """An ability, within the range of the table's core."""

    def validate(self, value: int | None) -> None:
        low, high = rulebook().core.ability_range
        if value is not None and not low <= value <= high:
            raise ValidationError(ability_range_words(low, high))


class NamedSkillForm(forms.Form):
    key = forms.CharField(label=_("Skill"), max_length=60, widget=forms.HiddenInput)
    total = Figure(_("Total"), required=True)


class SkillForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=60)
    ability = forms.ChoiceField(label=_("Ability"), choices=ABILITY_LABELS, required=False)
    total = Figure(_("Total"), required=True)


class AttackForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=60)
    kind = forms.ChoiceField(label=_("Kind"), choices=ATTACK_KINDS, required=False)
    to_hit = Figure(_("To hit"))
    damage = forms.CharField(label=_("Damage"), max_length=LONGEST_FORMULA, required=False)
    # Hidden, so that a row with only a type counts as empty.
    type = forms.CharField(
        label=_("Damage type"), max_length=60, required=False, widget=forms.HiddenInput
    )

    def clean_damage(self) -> str:
        typed: str = self.cleaned_data["damage"]
        try:
            return typed and dice.parse(typed).text.replace(" ", "")
        except RuleError as error:
            raise ValidationError(cause_of(error)) from error


class ResourceForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=60)
    most = Figure(_("Maximum"), 1, 999, required=True)
    refill = forms.ChoiceField(label=_("Comes back"), choices=Refill, required=False)


class SlotsForm(forms.Form):
    """Its row's number is the slots' level."""

    most = Figure(_("Maximum"), 0, 99)


class LinesField(forms.CharField):
    """One thing a line."""

    def __init__(self, label: Any) -> None:
        super().__init__(label=label, max_length=LONGEST_LIST, required=False)

    def clean(self, value: Any) -> list[str]:
        lines = [" ".join(line.split()) for line in super().clean(value).splitlines()]
        if long := next((line for line in lines if len(line) > 60), ""):
            cause = gettext("“%s…” has more than 60 characters. Write one thing on each line.")
            raise ValidationError(cause % long[:30])
        return [line for line in lines if line]


class HeroForm(RepeatedForm):
    """Any field may be left out. With `start`, only those down to `hp_max` may be given."""

    fixed = ("emblem", "without", "trained", "spells", "hit_die", "speed_unit")
    repeated = (
        Repeated("known", NamedSkillForm, MOST_NAMED_SKILLS, _("Skill")),
        Repeated("skill", SkillForm, MAX_ROWS_PER_SHEET, _("Skill")),
        Repeated("attack", AttackForm, MAX_ROWS_PER_SHEET, _("Attack")),
        Repeated("resource", ResourceForm, MAX_ROWS_PER_SHEET, _("Resource")),
        Repeated("slots", SlotsForm, SLOT_LEVELS, _("Level")),
    )

    sent: Sequence[str] = ()

    name = field_of(Creature, "name", required=False)
    concept = field_of(Creature, "concept")
    emblem = forms.ChoiceField(
        label=_("Emblem"), choices=[(key, key) for key in EMBLEMS], required=False
    )
    start = forms.CharField(label=_("Starting character"), max_length=60, required=False)
    without = KeysField(label=_("Leave out"), required=False)  # Such as "gear 0" or "skills 2".
    trained = KeysField(label=_("Skills"), required=False)  # Keys of the kit's skills.
    strength = Score(_("Strength"))
    agility = Score(_("Agility"))
    constitution = Score(_("Constitution"))
    intelligence = Score(_("Intelligence"))
    willpower = Score(_("Willpower"))
    charisma = Score(_("Charisma"))
    hp_max = Figure(_("Maximum HP"), 1, MAX_HP)
    # What follows is for a paper sheet.
    armour = Figure(_("Defence"), 0, 80)  # The armour class, on a core that has one.
    level = Figure(_("Level"), 0, MAX_LEVEL)
    experience = Figure(_("Experience"), 0, MAX_EXPERIENCE)
    speed = DecimalField(_("Speed"), 0, 999, required=False)
    speed_unit = forms.ChoiceField(
        label=_("Unit"), choices={it: it for it in METRES_PER_UNIT}, initial="m", required=False
    )
    attacks_per_turn = Figure(_("Attacks per turn"), 1, MAX_ATTACKS)
    hit_die = forms.TypedChoiceField(
        label=_("Hit die"), choices={it: f"d{it}" for it in HIT_DICE}, coerce=int, required=False
    )
    save_str = Figure(_("Saves"))
    save_agi = Figure(_("Saves"))
    save_con = Figure(_("Saves"))
    save_int = Figure(_("Saves"))
    save_wil = Figure(_("Saves"))
    save_cha = Figure(_("Saves"))
    spells = KeysField(label=_("Spells"), required=False)  # Keys of the kit's.
    other_spells = LinesField(_("Other spells"))
    spell_difficulty = Figure(_("Spell save DC"), 1, MAX_DIFFICULTY)
    spell_to_hit = Figure(_("Spell attack"))
    gear = LinesField(_("Gear"))
    money = MoneyField(_("Purse"), required=False)

    def clean(self) -> None:
        adjusting = list(self.fields)[: list(self.fields).index("hp_max") + 1]
        if self.cleaned_data.get("start") and any(name not in adjusting for name in self.sent):
            raise ValidationError(gettext("Give a starting character or a paper sheet, not both."))

    def arguments(self) -> dict[str, Any]:
        self.sent = list(self.data)  # With the numbered fields, which are then set apart.
        return super().arguments()

    def dress_for_correction(self, replay: dict[str, Any]) -> None:
        """Only the figures that were given."""
        given = {*ABILITY_FIELDS.values(), "hp_max", "armour", "level"} & replay["fields"].keys()
        self.fields = {name: field for name, field in self.fields.items() if name in given}
