"""A form with rows of like fields, such as `skill_name_1`, `skill_total_1`, `skill_name_2`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext

from campaign.table.forms import ActionForm
from campaign.table.models import Facts
from campaign.table.refusals import RefusalError

NUMBERED = re.compile(r"([a-z]+)_([a-z_]+)_([1-9][0-9]{0,2})")


@dataclass(frozen=True)
class Repeated:
    name: str  # It starts the names of its fields, and is the action's argument that lists them.
    form: type[forms.Form]  # Of one row.
    most: int
    label: object

    def cleaned(self, rows: dict[int, dict[str, str]]) -> Iterator[Facts]:
        """A row in which nothing is typed is left out, whatever its lists say."""
        if max(rows, default=0) > self.most:
            raise RefusalError(gettext("A sheet holds at most %d of these.") % self.most)
        for number, sent in sorted(rows.items()):
            row = self.form(sent)
            typed = (it for it, field in row.fields.items() if _is_typed(field))
            if not any(sent.get(name, "").strip() for name in typed):
                continue
            if not row.is_valid():
                name, errors = next(iter(row.errors.items()))
                which = sent.get("name", "").strip()[:60] or f"{self.label} {number}"
                words = {"field": f"{which} · {row[name].label}", "problem": errors[0]}
                field = f"{self.name}_{name}_{number}"
                raise RefusalError(gettext("%(field)s: %(problem)s") % words, field=field)
            yield row.cleaned_data | {"number": number}


def _is_typed(field: forms.Field) -> bool:
    return not (isinstance(field, forms.ChoiceField) or field.widget.is_hidden)


class RepeatedForm(ActionForm):
    repeated: ClassVar[tuple[Repeated, ...]] = ()

    def arguments(self) -> dict[str, Any]:
        kinds = {each.name: each.form.base_fields for each in self.repeated}
        rows: dict[str, dict[int, dict[str, str]]] = {name: {} for name in kinds}
        others = MultiValueDict[str, str]()
        for name, values in self.data.lists():  # type: ignore[attr-defined]
            match = NUMBERED.fullmatch(name)
            if match and match[2] in kinds.get(match[1], ()) and len(values) == 1:
                rows[match[1]].setdefault(int(match[3]), {})[match[2]] = values[0]
            else:
                others.setlist(name, values)
        self.data = others
        arguments = super().arguments()
        return arguments | {it.name: list(it.cleaned(rows[it.name])) for it in self.repeated}
