"""A file that is not a sound backup is refused by its cause, and changes nothing."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError
from hypothesis import given, settings
from hypothesis import strategies as st

from config.backups import layout, reading
from tests.backups.installations import LATEST, contents, shelved, succeeds
from tests.daphne_server import ROOT
from tests.hosting.visitors import assert_refused

SOUND = (LATEST / f"backup{layout.SUFFIX}").read_bytes()
ENTRIES = layout.rows_path("campaign_entry")


def members(data=SOUND):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    output = io.BytesIO()
    with ZipFile(output, "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            if data is not None:
                archive.writestr(name, data)
    return output.getvalue()


def with_manifest(**changes):
    manifest = json.loads(members()[layout.MANIFEST]) | changes
    return zipped(members() | {layout.MANIFEST: json.dumps(manifest)})


def read(path, data):
    path.write_bytes(data)
    with reading.opened(path) as backup:
        backup.check()
        return backup.manifest, [list(backup.lines(table)) for table in backup.manifest.tables]


REFUSALS = {
    "empty": (b"", "incomplete or damaged"),
    "cut short": (SOUND[:-100], "incomplete or damaged"),
    "sent as text": (SOUND.replace(b"\n", b"\r\n"), "incomplete or damaged"),
    "a table missing": (zipped(members() | {ENTRIES: None}), "incomplete or damaged"),
    "rows missing": (zipped(members() | {ENTRIES: b""}), "incomplete or damaged"),
    "no key": (with_manifest(secret_key=""), "incomplete or damaged"),
    "text": (b"Dear diary", "is not a backup"),
    "another zip": (zipped({"map.png": b""}), "is not a backup"),
    "another program's": (with_manifest(format="other"), "is not a backup"),
    "a database": (b"SQLite format 3\0", "is a database"),
    "a campaign": ((ROOT / "tests/archive/version-1.veillee.zip").read_bytes(), "veillee import"),
    "a later layout": (with_manifest(version=2, tables=7), "later version"),
    "later tables": (with_manifest(migrations=[["campaign", "9999_later"]]), "later version"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_the_refusal_names_the_cause(case, tmp_path):
    data, cause = REFUSALS[case]
    with pytest.raises(CommandError, match=cause):
        read(tmp_path / "file", data)


def test_so_it_does_for_a_wrong_path(tmp_path):
    for path, cause in ((tmp_path, "is a folder"), (tmp_path / "gone", "Cannot read")):
        with pytest.raises(CommandError, match=cause), reading.opened(path):
            pass


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("reading") / "file"


@settings(max_examples=150, deadline=None)
@given(place=st.integers(0, len(SOUND) - 1), noise=st.binary(min_size=1, max_size=4))
def test_damage_is_never_misread(scratch, place, noise):
    sound = read(scratch, SOUND)
    try:
        found = read(scratch, SOUND[:place] + noise + SOUND[place + len(noise) :])
    except CommandError:
        return
    assert found == sound


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_a_restore_that_fails_halfway_changes_nothing(request, database, home, model, tmp_path):
    if database == "PostgreSQL":
        home.env["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
        succeeds(home, "restore", model.backup)
    seats = layout.rows_path("campaign_seat")
    first, _second, *rest = members()[seats].splitlines(keepends=True)
    (tmp_path / "file").write_bytes(zipped(members() | {seats: b"".join([first, first, *rest])}))
    assert_refused(home.run("restore", str(tmp_path / "file")), "incomplete or damaged")

    assert contents(home.data_folder) == contents(model.folder)
    assert not list(home.data_folder.glob("*.restoring*"))
    succeeds(home, "backup")
    after, before = (
        members(shelved(home, "daily")[-1].read_bytes()),
        members(model.backup.read_bytes()),
    )
    assert sorted(after[seats].splitlines()) == sorted(before[seats].splitlines())
