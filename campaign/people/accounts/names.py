"""An account's name may be typed in any case."""

from campaign.people.accounts.models import Account


def alike(typed: str) -> list[Account]:
    """Compared here, since SQLite folds no accented letter."""
    name = Account.normalize_username(typed.strip()).casefold()
    return [each for each in Account.objects.order_by("pk") if each.username.casefold() == name]


def account_named(typed: str) -> Account | None:
    """Stored names that differ only by case must each be typed exactly."""
    found, name = alike(typed), Account.normalize_username(typed.strip())
    if len(found) == 1:
        return found[0]
    return next((each for each in found if each.username == name), None)
