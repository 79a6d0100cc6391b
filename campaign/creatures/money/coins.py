"""Amounts in the table's coins: as they are shown, stored in an entry, and typed."""

from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import get_language, gettext

from campaign.content.shelf import entries_of
from campaign.table.play import Play
from campaign.table.refusals import RefusalError, cause_of, stale
from campaign.table.state.remembering import remembered
from rules import dice
from rules.messages import RuleError
from rules.money import USUAL_CURRENCY, Currency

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


def example() -> str:
    """Of how an amount is typed."""
    return (currency() or USUAL_CURRENCY).example(_language())


def read(text: str) -> int:
    return currency().read(text, _language())


def rolled(play: Play, text: str, field: str) -> int:
    """Like `read`, for the GM's amounts, which may have dice."""

    def roll(formula: str) -> int:
        return dice.roll(dice.parse(formula), play.dice, "coins").total

    try:
        return currency().read(text, _language(), roll)
    except RuleError as error:
        if play.dice.is_reading:  # It is asking for real dice.
            raise
        raise RefusalError(cause_of(error), field=field) from error


def require_coins() -> None:
    if not currency():
        raise stale(gettext("This table has no coins. Add some in the library."))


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
