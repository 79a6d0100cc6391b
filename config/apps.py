from django.apps import AppConfig, apps
from django.core import checks
from django.db.models.signals import pre_migrate

from config import active_language, storage_checks
from config.backups import automatic
from config.checks import check_public_url, check_trusted_proxies


class HostingConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        active_language.install()
        for check in (check_public_url, check_trusted_proxies, storage_checks.check_urls):
            checks.register(check)
        # The signal is sent once for each app that has models.
        pre_migrate.connect(automatic.before_migrating, apps.get_app_config("campaign"))
