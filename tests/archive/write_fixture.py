"""`python -m tests.archive.write_fixture` writes the archive of this version of the format.

Once a release is out, its file is never written again: later releases must open it as it is.
"""

import os
from pathlib import Path

import django
from django.core.management import call_command


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings_for_tests"
    django.setup()
    call_command("migrate", verbosity=0)
    from django.test.utils import override_settings

    from campaign.content.files import archive_layout
    from tests.archive.archives import exported
    from tests.archive.evening import play_an_evening
    from tests.cast import Table

    with override_settings(PUBLIC_URL="http://testserver"):
        table = Table()
        play_an_evening(table)
        path = Path(__file__).with_name(f"version-{archive_layout.VERSION}{archive_layout.SUFFIX}")
        path.write_bytes(exported(table.gm))
    print(path)


if __name__ == "__main__":
    main()
