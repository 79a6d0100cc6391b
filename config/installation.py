from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError
from django.utils.translation import gettext as _

from config import data_folder


@contextmanager
def prepared() -> Iterator[None]:
    """Bring the data folder up to date, and keep other commands out until the block ends."""
    try:
        with data_folder.locked(settings.DATA_DIR / "lock"):
            data_folder.secret_key(settings.DATA_DIR)
            call_command("migrate", interactive=False, verbosity=0)
            yield
    except (OSError, DatabaseError) as error:
        raise CommandError(
            _(
                "Cannot use the data folder %(folder)s: %(cause)s\n"
                "Check that you may write there, or choose another folder with VEILLEE_DATA."
            )
            % {"folder": settings.DATA_DIR, "cause": error}
        ) from error
