from django.apps import AppConfig
from django.core import checks

from config.checks import check_public_url


class HostingConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        checks.register(check_public_url)
