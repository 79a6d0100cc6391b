"""The base of every action's form, and the fields that they share."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, TypeVar
from uuid import UUID

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.table.models import Facts, Seat
from campaign.table.play import EVERYONE, GM_ALONE, Audience, gm_and
from campaign.table.refusals import RefusalError
from campaign.table.state.rows import Held, Rows
from campaign.table.state.tracing import choosing

MAX_FACES = 1000
GONE = _("This is not at the table any more, or is not yours to use.")
ANSWERED = _("This was already answered, or is not yours to answer.")
MAX_KEYS = 100
MAX_KEY_LENGTH = 100

Content = TypeVar("Content")


class RowField(forms.Field):
    """A row, by its id. A seat can name only what the field's scope gives it."""

    widget: Any = forms.HiddenInput
    seat: Seat | None = None

    def __init__(
        self, scope: Callable[[Seat], Iterable[Held]], *, gone: Any = GONE, **options: Any
    ) -> None:
        super().__init__(**options)
        self.scope, self.gone = scope, gone

    @property
    def choices(self) -> list[tuple[Any, Held]]:
        return [(row.pk, row) for row in self._scoped()]

    def _scoped(self) -> Iterable[Held]:
        return self.scope(self.seat) if self.seat else ()

    def prepare_value(self, value: Any) -> Any:
        return getattr(value, "pk", value)

    def to_python(self, value: Any) -> Any:
        return self._named([value])[0] if value else None

    def _named(self, ids: Iterable[Any]) -> Sequence[Held]:
        """In the scope's order."""
        try:
            wanted = {UUID(str(each)).int for each in ids}
        except ValueError as error:
            raise ValidationError(self.gone) from error
        rows = choosing(lambda: [row for row in self._scoped() if row.pk.int in wanted])
        if len(rows) != len(wanted):
            raise ValidationError(self.gone)
        return rows


class RowsField(RowField):
    widget = forms.MultipleHiddenInput

    def prepare_value(self, value: Any) -> Any:
        return [getattr(each, "pk", each) for each in value] if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        return Rows(self._named(value) if value else ())


class KeysField(forms.Field):
    """A list of short names, which the action makes sense of."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        return [key[:MAX_KEY_LENGTH] for key in (value or ())[:MAX_KEYS] if key]


class FacesField(forms.Field):
    """Faces read off real dice. Absent, the server rolls; empty, it says which dice it needs."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        words = re.findall(r"[^\s,;]+", " ".join(value or ()))
        if len(words) > MAX_FACES or not all(re.fullmatch(r"[-+]?[0-9]{1,7}", w) for w in words):
            raise ValidationError(gettext("Give each face as a whole number."))
        return [int(word) for word in words]


ListField = RowsField | KeysField | FacesField


class DecimalField(forms.FloatField):
    """Takes a decimal comma or a point, whatever the language."""

    def __init__(self, label: Any, low: float, high: float, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "class": "short", "autocomplete": "off"})
        super().__init__(label=label, min_value=low, max_value=high, widget=widget, **options)

    def to_python(self, value: Any) -> Any:
        return super().to_python(
            "".join(str("" if value is None else value).split()).replace(",", ".")
        )


class AudienceField(forms.ChoiceField):
    def __init__(self) -> None:
        choices = [("all", _("Public")), ("gm", _("To the GM")), ("blind", _("Blind"))]
        super().__init__(label=_("Seen by"), choices=choices, initial="all", required=False)


def whole_number_field(label: Any, low: int, high: int, **options: Any) -> forms.Field:
    return forms.IntegerField(
        label=label, min_value=low, max_value=high, **{"required": False, **options}
    )


def content_named(known: Mapping[str, Content], key: str, field: str) -> Content:
    if key not in known:
        cause = gettext("“%(key)s” is not one of: %(known)s.")
        raise RefusalError(cause % {"key": key, "known": ", ".join(known)}, field=field)
    return known[key]


def audience_of(choice: str, sender: Seat) -> Audience:
    return {"all": EVERYONE, "gm": gm_and(sender), "blind": GM_ALONE}[choice]


def field_of(model: type[Model], name: str, **options: Any) -> forms.Field:
    """A form field with the label and limits of a model's."""
    field: Any = model._meta.get_field(name)
    form_field: forms.Field = field.formfield(**options)
    return form_field


class ActionForm(forms.Form):
    """Its cleaned data are the keyword arguments of the action's function."""

    gm_fields: ClassVar[tuple[str, ...]] = ()
    # The texts that a correction shows, besides rows, numbers, choices and switches.
    correctable: ClassVar[tuple[str, ...]] = ()
    fixed: ClassVar[tuple[str, ...]] = ()  # What no correction changes.

    def __init__(self, *args: Any, seat: Seat | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if seat is not None:
            self.fit_to(seat)

    def fit_to(self, seat: Seat) -> None:
        if not seat.is_gm:
            self.drop_gm_fields()
        for field in self.fields.values():
            if isinstance(field, RowField):
                field.seat = seat

    def drop_gm_fields(self) -> None:
        for name in self.gm_fields:
            del self.fields[name]

    def dress(self, shown: Mapping[str, Any]) -> None:
        """Fit labels and choices to the sections of the view, before it is drawn."""

    def dress_for_correction(self, replay: Facts) -> None:
        """Offer the choices that go with the result being corrected."""

    def offer(self, name: str, choices: Iterable[tuple[Any, Any]]) -> None:
        field = self.fields[name]
        several = isinstance(field, ListField)
        field.widget = (forms.CheckboxSelectMultiple if several else forms.Select)(None, choices)

    def prepare(self) -> None:
        """Slow work that needs no lock, such as decoding a picture."""

    def arguments(self) -> dict[str, Any]:
        """The cleaned data with defaults filled in, or a refusal that names the field."""
        self._refuse_misshapen_input()
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            if name not in self.fields:
                raise RefusalError(str(errors[0]))
            words = {"field": self[name].label, "problem": errors[0]}
            raise RefusalError(gettext("%(field)s: %(problem)s") % words, field=name)
        return {name: self._or_default(name, value) for name, value in self.cleaned_data.items()}

    def _or_default(self, name: str, value: Any) -> Any:
        default = self.fields[name].initial
        missing = name not in self.data or value in (None, "")
        return default if missing and default is not None else value

    def _refuse_misshapen_input(self) -> None:
        for name, values in self.data.lists():  # type: ignore[attr-defined]
            if name not in self.fields:
                raise RefusalError(gettext("This action has no field “%s”.") % name[:60])
            field = self.fields[name]
            if len(values) != 1 and not isinstance(field, ListField):
                raise RefusalError(gettext("The field “%s” takes one value.") % name, field=name)
            # Django would read any other word, "no" and "0" included, as true.
            if isinstance(field, forms.BooleanField) and values[0] not in ("true", "false", "on"):
                raise RefusalError(gettext("The field “%s” is true or false.") % name, field=name)


class DiceForm(ActionForm):
    """For an action that rolls, and so can take real dice."""

    faces = FacesField(label=_("Real dice"), required=False)


class EditForm(ActionForm):
    """For an edit in place: only the fields that were sent are checked and changed."""

    def fit_to(self, seat: Seat) -> None:
        super().fit_to(seat)
        if self.is_bound:
            self.fields = {
                name: field
                for name, field in self.fields.items()
                if name in self.data or (type(field) is RowField and field.required)
            }
