"""The GM sets the experience that each level needs."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.options.models import TableOptions
from campaign.library.table_options import options_changed
from campaign.table.actions import GM, action
from campaign.table.edits import edit_facts
from campaign.table.forms import ActionForm
from campaign.table.play import EVERYONE, Play
from rules.packs.kits import MOST_LEVELS, Kit

LONGEST = 1500
BETWEEN = re.compile(r"\s*[;\n]\s*|,\s+|,(?!\d{3}\b)")  # "2,700" and "2 700" are one number.


class LevelsField(forms.CharField):
    def clean(self, value: Any) -> list[int]:
        parts = (re.sub(r"[\s,]", "", each) for each in BETWEEN.split(super().clean(value)))
        figures = list(filter(None, parts))
        if not all(re.fullmatch("[0-9]{1,12}", each) for each in figures):
            raise ValidationError(gettext("Give whole numbers, as in 300; 900; 2700."))
        try:
            return list(Kit(levels=tuple(map(int, figures))).levels)
        except ValueError as error:
            cause = gettext("Give up to %(most)d numbers, each higher than the one before.")
            raise ValidationError(cause % {"most": MOST_LEVELS}) from error


class LevelsForm(ActionForm):
    levels = LevelsField(label=_("Experience for each level"), max_length=LONGEST, required=False)


@action(LevelsForm, by=GM)
def set_thresholds(play: Play, *, levels: list[int]) -> None:
    options = TableOptions.current()
    if moved := play.change(options, levels=levels):
        play.tell(options_changed(**edit_facts(options, moved)), EVERYONE)
