"""The wheel, built and installed with no network, and run away from the checkout."""

import re
import subprocess
import sys
import zipfile
from importlib import metadata

import pytest

from config import cli
from tests.daphne_server import ROOT, Server
from tests.hosting.visitors import assert_refused, get, stylesheet_path


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def site(wheel):
    target = wheel.parent / "site"
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "install"]
    subprocess.run([*pip, "--no-index", "--no-deps", "--target", target, wheel], check=True)
    return target


@pytest.fixture
def installed(site, tmp_path):
    program = [str(site / "bin" / "veillee")]
    return Server(tmp_path / "data", {"PYTHONPATH": str(site)}, program=program)


def test_the_wheel_holds_all_that_is_not_code(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    for folder, prefix in [
        ("templates", "config/bundled/"),
        ("static", "config/bundled/"),
        ("rules/data", ""),
        ("campaign/archive/demo/files", ""),
    ]:
        files = [path for path in (ROOT / folder).rglob("*") if path.is_file()]
        assert files
        assert {prefix + path.relative_to(ROOT).as_posix() for path in files} <= names
    assert "config/bundled/locale/fr/LC_MESSAGES/django.mo" in names
    assert not any(name.startswith("tests/") for name in names)


def test_the_drivers_are_extras(site):
    [installed] = metadata.distributions(path=[str(site)])
    drivers = [line for line in installed.requires if re.match("psycopg|.*redis[<>]", line)]
    assert len(drivers) == 4
    assert all(re.search("extra == .(postgresql|redis).", line) for line in drivers)


def test_it_serves_as_the_checkout_does(installed):
    with installed as server:
        page = get(server.url + server.demo("fr")["invite_path"])
        assert page.status_code == 200
        assert get(server.url + stylesheet_path(page)).status_code == 200
        stranger = {"Host": "other.example", "Accept-Language": "fr"}
        assert "ne connaît pas" in get(server.url, headers=stranger).text


def test_help_lists_the_products_commands_alone(installed):
    usage = installed.run("--help").stdout
    listed = re.findall(r"^  (\w+) +\S", usage, re.MULTILINE)
    assert listed == list(cli.COMMANDS)
    assert_refused(installed.run("flush"), "flush", "serve")
    assert "--pythonpath" not in installed.run("serve", "--help").stdout


def test_rolling_needs_no_data_folder(installed):
    assert installed.run("roll", "--json", "--", "1d1+2").returncode == 0
    assert not installed.data_folder.exists()
