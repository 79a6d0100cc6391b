import gc
import math
import random
import shutil
import time
from functools import partial
from itertools import groupby

import pytest
from _pytest import runner
from django.core.cache import cache
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import translation

from campaign.table import dice
from campaign.table.call_stack import with_room
from config import data_folder
from config.backups import schema
from rules.dice import RandomDice
from tests import services
from tests.daphne_server import Server
from tests.table.memory import refuse_queries_of_the_game

pytest.register_assert_rewrite("tests.cast", "tests.table.watchers", "tests.archive.archives")

CASES_ON_POSTGRESQL = 3
# They start a browser, a proxy or a database server, or make a whole installation.
SLOW_FIXTURES = {"browser", "door", "model", "postgresql", "unstarted", "wheel", "with_services"}


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="add the slow tests")
    parser.addoption("--every-case", action="store_true", help="do not sample on PostgreSQL")


@pytest.hookimpl(tryfirst=True)  # Before `-m slow` looks at the marks.
def pytest_collection_modifyitems(config, items):
    for cases in _by_test(items):
        for item in _slow_among(cases):
            item.add_marker("slow")
    kept = [item for item in items if config.option.slow or not item.get_closest_marker("slow")]
    # With DATABASE_URL, only the tests that it changes: the others start their own servers.
    if connection.vendor == "postgresql":
        kept = list(filter(_uses_database, kept))
        if not config.getoption("every_case"):
            kept = list(_sampled(kept))
    config.hook.pytest_deselected(items=list(set(items) - set(kept)))
    items[:] = kept


def pytest_collection_finish():
    # Otherwise the collector walks all of Django and of the tests again and again.
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_runtest_protocol(item, nextitem):
    return with_room(partial(runner.pytest_runtest_protocol, item, nextitem))


def _by_test(items):
    return [list(cases) for _, cases in groupby(items, lambda item: item.nodeid.partition("[")[0])]


def _slow_among(cases):
    if SLOW_FIXTURES & {*cases[0].fixturenames} and not cases[0].get_closest_marker("quick"):
        return cases
    return cases[1:] if cases[0].get_closest_marker("sweep") else []


def _sampled(items):
    """The cases of one test mostly differ by their figures, which no engine changes."""
    for cases in _by_test(items):
        if cases[0].get_closest_marker("every_case"):
            yield from cases
        else:
            most = 1 if cases[0].get_closest_marker("sweep") else CASES_ON_POSTGRESQL
            yield from cases[:: math.ceil(len(cases) / most)]


def _uses_database(item):
    return item.get_closest_marker("django_db") or {"db", "transactional_db"} & {*item.fixturenames}


@pytest.fixture(scope="session")
def django_db_setup(request, django_db_blocker):
    """Django hides the migrations while it makes the tables. Commands must then find them done."""
    schema._graph.cache_clear()
    request.getfixturevalue("django_db_setup")
    schema._graph.cache_clear()
    with django_db_blocker.unblock():
        for migration in schema._graph().nodes:
            MigrationRecorder(connection).record_applied(*migration)


@pytest.fixture(autouse=True)
def _clean_slate(request, monkeypatch):
    """The server's dice are seeded, so that no test passes on one run and fails on the next."""
    monkeypatch.setattr(dice, "SERVERS_DICE", RandomDice(random.Random(request.node.nodeid)))
    with connection.execute_wrapper(refuse_queries_of_the_game):
        yield
    cache.clear()
    translation.deactivate()


@pytest.fixture
def table(db):
    from tests.cast import standing_table

    return standing_table()


@pytest.fixture
def later(monkeypatch):
    """Stops the wall clock, and moves it on by some seconds. Redis keeps its own time."""
    now = [float(int(time.time()))]
    monkeypatch.setattr(time, "time", lambda: now[0])

    def move_on(seconds):
        now[0] += seconds

    return move_on


@pytest.fixture(scope="session")
def new_data_folder(tmp_path_factory, worker_id):
    """Gives copies of an empty installation, whose first start is made once for all workers."""
    own = tmp_path_factory.getbasetemp()
    model = (own if worker_id == "master" else own.parent) / "empty-installation"
    with data_folder.locked(model.with_suffix(".lock")):
        if not model.exists():
            Server(model).start().stop()
    return lambda: shutil.copytree(model, tmp_path_factory.mktemp("installation") / "data")


@pytest.fixture(scope="session")
def postgresql():
    """A private server. Each `new_database()` is the URL of an empty database on it."""
    _require(services.PostgreSQL)
    with services.PostgreSQL() as server:
        yield server


@pytest.fixture(scope="session")
def with_services():
    """For a test that starts both for itself."""
    _require(services.PostgreSQL)
    _require(services.Redis)


def _require(service):
    if not service.is_installed():
        pytest.skip(f"{service.__name__} is not installed")
