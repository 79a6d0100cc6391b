import os

import pytest
from django.conf import settings
from django.db import connection


@pytest.mark.django_db
@pytest.mark.skipif("TESTS_HAVE_SERVICES" not in os.environ, reason="Not under tests.services")
def test_the_run_on_postgresql_and_redis_really_uses_them():
    assert connection.vendor == "postgresql"
    assert "redis" in settings.CHANNEL_LAYERS["default"]["BACKEND"]
    assert "redis" in settings.CACHES["default"]["BACKEND"]
