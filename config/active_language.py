"""Django asks for the active language at every message and every number that it writes.

Its own holder takes a lock and three calls to answer, which is a tenth of a busy server's time.
"""

from contextvars import ContextVar
from gettext import NullTranslations

from django.utils.translation import trans_real

_active: ContextVar[NullTranslations | None] = ContextVar("translation", default=None)


class ActiveTranslation:
    """Django only reads, sets and deletes `value`."""

    @property
    def value(self) -> NullTranslations:
        if (translation := _active.get()) is None:
            raise AttributeError("value")
        return translation

    @value.setter
    def value(self, translation: NullTranslations) -> None:
        _active.set(translation)

    @value.deleter
    def value(self) -> None:
        _active.set(None)


def install() -> None:
    """Before any language is chosen."""
    trans_real._active = ActiveTranslation()  # type: ignore[attr-defined]
