from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from config import translations


class Command(BaseCommand):
    help = "Update the .po files from the source, and list what is left to translate."
    requires_system_checks = ()

    def handle(self, *args: str, **options: Any) -> None:
        source = translations.source_messages(settings.BASE_DIR)
        for language in dict(settings.LANGUAGES).keys() - {settings.LANGUAGE_CODE}:
            path = translations.catalog_path(settings.BASE_DIR, language)
            translations.update(path, language, source)
            left = list(translations.problems(translations.read_catalog(path, language), source))
            for problem in left:
                self.stdout.write(problem)
            self.stdout.write(f"{path}: {len(source)} messages, {len(left)} to do.")
