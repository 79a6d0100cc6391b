"""Why an archive is refused, in the words that several checks share."""

from django.utils.translation import gettext as _

from campaign.table.refusals import RefusalError

LONGEST_QUOTE = 80


def damaged(cause: str, *place: object) -> RefusalError:
    """`place` goes from the file down to the field, as in `rows/campaign.item.json › 3 › name`."""
    words = {"place": " › ".join(str(step)[:LONGEST_QUOTE] for step in place), "cause": cause}
    return RefusalError(_("This archive is damaged at %(place)s. %(cause)s") % words)


def not_json(path: str, line: int, column: int) -> RefusalError:
    cause = _("It is not valid JSON at line %(line)s, column %(column)s.")
    return damaged(cause % {"line": line, "column": column}, path)


def newer() -> RefusalError:
    cause = _("This archive comes from a newer version of Veillée. Update Veillée, then try again.")
    return RefusalError(cause)
