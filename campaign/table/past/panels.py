"""The form that corrects an entry, and the entries that a rewrite has folded under its card."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.table import journal, moves
from campaign.table.actions import GM, SEATED, as_data
from campaign.table.forms import ActionForm, EditForm, ListField, RowField
from campaign.table.frames import whole_number
from campaign.table.models import Entry, Facts
from campaign.table.panels import fragment, stylesheet
from campaign.table.past.correcting import Correctable
from campaign.table.past.rewinding import Past
from campaign.table.refusals import RefusalError
from campaign.table.state import history
from campaign.table.state.rows import Held
from campaign.table.view import SECTIONS, View

MOST_RETOLD_SHOWN = 100
PLAIN_FIELDS = forms.IntegerField, forms.ChoiceField, forms.BooleanField, forms.TimeField
CHOOSERS = forms.Select, forms.RadioSelect


class _Sections(Mapping[str, Any]):
    """What a form is dressed with, built only when it asks."""

    def __init__(self, view: View) -> None:
        self.view = view

    def __getitem__(self, name: str) -> Any:
        return True if name == "gm" else self.view[name]

    def __iter__(self) -> Iterator[str]:
        return iter(SECTIONS)

    def __len__(self) -> int:
        return len(SECTIONS)


def _entry_asked_for(request: HttpRequest) -> Entry | None:
    return history.entry(whole_number(request.GET.get("entry", "")) or 0)


@fragment("correction", "table/correction.html", by=GM)
def correction_form(view: View, request: HttpRequest) -> Facts:
    entry = _entry_asked_for(request)
    if entry is None or entry.undone:
        return {}
    try:
        found = Correctable(entry)
    except RefusalError as refusal:
        return {"refusal": str(refusal)}
    past = Past(found.line, entry.step)
    past.arrive(entry.step)
    with past.state.as_current():  # It offers the choices that there were then.
        form = _form(view, found, entry.replay)
    return {
        "seq": entry.seq,
        "title": journal.title_for_gm(entry),
        "form": form,
        "unticked": [
            (name, "" if isinstance(field, ListField) else "false")
            for name, field in form.fields.items()
            if isinstance(field, ListField | forms.BooleanField)
        ],
        "dice": " ".join(map(str, found.faces)),
        "was_corrected": found.move.recording.get("corrected", False),
    }


def _form(view: View, found: Correctable, offer: Facts) -> ActionForm:
    initial: Facts = {}
    for name, values in as_data(found.fields).lists():
        field = found.action.form.base_fields.get(name)
        initial[name] = values if isinstance(field, ListField) else "".join(values[:1])
        if isinstance(field, forms.BooleanField):
            initial[name] = initial[name] in ("true", "on")
    form = found.action.form(initial=initial, seat=view.seat, auto_id="correct-%s")
    if isinstance(form, EditForm):  # Only what was edited.
        names = found.names & initial.keys()
    else:
        names = found.names
        form.dress(_Sections(view))
    for name, field in form.fields.items():
        if isinstance(field, RowField) and name in names:
            _offer_rows(form, name, field)
    form.dress_for_correction(offer | {"fields": initial})
    shown = (it for it in form.fields.items() if it[0] in names and _is_shown(form, *it))
    form.fields = dict(sorted(shown, key=lambda it: _rank(it[1])))
    for name, field in form.fields.items():
        _offer_what_it_was(field, form[name].initial)
    return form


def _rank(field: forms.Field) -> tuple[bool, bool]:
    """Who it was about comes first."""
    return not field.required, not isinstance(field, RowField)


def _offer_rows(form: ActionForm, name: str, field: RowField) -> None:
    choices = [(str(pk), _name_of(row)) for pk, row in field.choices]
    is_optional = not (field.required or isinstance(field, ListField))
    form.offer(name, [("", "—"), *choices] if is_optional else choices)
    if not choices:
        field.widget = forms.HiddenInput()


def _offer_what_it_was(field: forms.Field, value: Any) -> None:
    """Left untouched, a list must send the same: nothing, or a row that the move itself made."""
    if isinstance(field.widget, CHOOSERS):
        choices = list(field.widget.choices)
        values = value if isinstance(value, list) else [value]
        wanted = ("" if each is None else str(each) for each in values)
        missing = [each for each in wanted if all(each != str(it) for it, _label in choices)]
        kept = [(it, _("As it was") if it else "—") for it in missing]
        is_blank_list = isinstance(field, ListField) and value is None
        field.widget.choices = choices if is_blank_list else [*kept, *choices]


def _name_of(row: Held) -> str:
    owner = getattr(row, "creature", None)
    return f"{row} ({owner})" if owner and str(owner) != str(row) else str(row)


def _is_shown(form: ActionForm, name: str, field: forms.Field) -> bool:
    is_plain = isinstance(field, PLAIN_FIELDS) or isinstance(field.widget, CHOOSERS)
    is_text = name in form.correctable or isinstance(form, EditForm)
    return (is_plain or is_text) and not field.widget.is_hidden


@fragment("retold", "table/retold.html", by=SEATED)
def retold(view: View, request: HttpRequest) -> Facts:
    card = _entry_asked_for(request)
    is_read = card and card.news and journal.may_read(view.seat, card)
    headline = history.entry(card.retold_by or card.step) if card and is_read else None
    if headline is None or (rewrite := moves.rewrite_of(headline)) is None:
        return {}
    told = journal.readable(view.seat).filter(retold_by=headline.seq, folded=True)
    told = told.filter(seq__in=[seq for _step, seq in rewrite["shown"]]).order_by("step", "seq")
    return {"cards": [journal.as_html(each, view.seat) for each in told[:MOST_RETOLD_SHOWN]]}


stylesheet("css/past.css", by=GM)
