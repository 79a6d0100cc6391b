"""Amounts in the table's coins: as they are shown, stored in an entry, and typed."""

from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import get_language

from campaign.content.shelf import entries_of
from campaign.table.refusals import cause_of
from campaign.table.state.remembering import remembered
from rules.messages import RuleError
from rules.money import Currency

LONGEST_AMOUNT = 60


@remembered
def currency() -> Currency:
    """False at a table with no coins, where no screen shows money."""
    return Currency(entries_of("coins").values())


def words(amount: int) -> str:
    """In the active language, as in "42 gp 5 sp"."""
    return currency().words(amount, _language())


def words_in_each_language(amount: int) -> dict[str, str]:
    """For an entry, which must read the same after the GM changes the coins."""
    return {language: currency().words(amount, language) for language, _name in settings.LANGUAGES}


def read(text: str) -> int:
    return currency().read(text, _language())


def _language() -> str:
    return (get_language() or "")[:2]


class MoneyField(forms.Field):
    """Reads "3 gp 5 sp", in either language, as a count of the smallest coin. Empty is None."""

    def __init__(self, label: Any, **options: Any) -> None:
        typing = {"autocomplete": "off", "autocapitalize": "none", "maxlength": LONGEST_AMOUNT}
        super().__init__(label=label, widget=forms.TextInput(typing), **options)

    def to_python(self, value: Any) -> int | None:
        text = str("" if value is None else value).strip()
        try:
            return read(text[: LONGEST_AMOUNT * 2]) if text else None
        except RuleError as error:
            raise ValidationError(cause_of(error)) from error
