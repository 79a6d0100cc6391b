"""Why an archive is refused, in the words that several checks share."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from campaign.table.refusals import RefusalError

LONGEST_QUOTE = 80


def damaged(cause: str, *place: object) -> RefusalError:
    """`place` goes from the file down to the field, as in `rows/campaign.item.json › 3 › name`."""
    words = {"place": " › ".join(str(step)[:LONGEST_QUOTE] for step in place), "cause": cause}
    return RefusalError(_("This archive is damaged at %(place)s. %(cause)s") % words)


def past_limit(sentence: str, limit: int) -> RefusalError:
    return RefusalError(sentence % number_format(limit, force_grouping=True))


def newer() -> RefusalError:
    return RefusalError(
        _("This archive comes from a newer version of Veillée. Update Veillée, then try again.")
    )
