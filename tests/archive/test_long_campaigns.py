"""Whatever play has put in a campaign, its export imports. The limits are lowered to show it."""

import io
import json
import zipfile

import pytest

from campaign.archive import limits, row_reader
from campaign.archive.importing import import_campaign, read_archive
from campaign.models import Creature
from campaign.table.refusals import RefusalError
from tests.archive.archives import contents, exported, imported, refusal, unzipped, zipped

JOURNAL = "rows/campaign.entry.json"


def by_the_command(content):
    return import_campaign(read_archive(io.BytesIO(content)), None)


def test_the_page_takes_a_journal_larger_than_what_it_holds_at_once(table, monkeypatch):
    for _ in range(20):
        table.maelle.does("say", text="la, " * 999)
    archive = exported(table.gm)
    assert limits.values_in(unzipped(archive)[JOURNAL].decode()) > 20_000
    monkeypatch.setattr(limits, "MAX_VALUES", 10_000)
    monkeypatch.setattr(row_reader, "PIECE", 5000)
    assert contents(exported(imported(archive))) == contents(archive)


@pytest.mark.parametrize("limit", ["MAX_SIZE", "MAX_JSON_SIZE", "MAX_VALUES"])
def test_an_export_that_would_pass_for_a_zip_bomb_is_not_compressed(table, monkeypatch, limit):
    Creature.objects.update(notes="," * 10_000)
    squeezed = exported(table.gm)
    # One byte, or one value, for each byte of the file.
    for name in ("MEBIBYTE", "STEP", limit):
        monkeypatch.setattr(limits, name, 1)
    with pytest.raises(RefusalError, match="at most"):
        by_the_command(squeezed)
    archive = exported(table.gm)
    assert zipfile.ZipFile(io.BytesIO(archive)).getinfo(JOURNAL).compress_type == zipfile.ZIP_STORED
    assert by_the_command(archive).entries.count() == table.campaign.entries.count()


@pytest.mark.sweep
@pytest.mark.parametrize("limit", ["MAX_MEMBERS", "MAX_VALUES", "MAX_TOTAL_MEGAPIXELS"])
def test_past_the_pages_quota_the_command_imports(archive, monkeypatch, limit):
    monkeypatch.setattr(limits, "STEP", 1)
    monkeypatch.setattr(limits, limit, 0.1 if "PIXELS" in limit else 10)
    assert "run “veillee import FILE”" in refusal(archive)
    assert by_the_command(archive).name == "The Drowned Shores"


def test_a_wrong_entry_is_named_by_its_place_in_the_whole_journal(archive, monkeypatch):
    monkeypatch.setattr(row_reader, "PIECE", 1000)
    files = unzipped(archive)
    for wrong in ({"public": "yes"}, {"kind": "unheard_of"}, {"revised": 2**50}):
        entries = json.loads(files[JOURNAL])
        entries[-2] |= wrong
        cause = refusal(zipped(files | {JOURNAL: json.dumps(entries)}))
        assert f"entry.json › {len(entries) - 1}" in cause


ROWS = [{"a": 'é😀"},\n{', "b": [True, None, -1.5e10, {"c": []}]}, {}, {"d": "x" * 99}]


def read(content):
    reader = row_reader.RowReader(io.BytesIO(content), "rows", limits.Limits(0))
    return [row for batch, _values in reader.batches() for row in batch]


def test_rows_read_the_same_wherever_the_pieces_end(monkeypatch):
    for piece in range(4, 60):
        monkeypatch.setattr(row_reader, "PIECE", piece)
        assert read(json.dumps(ROWS, separators=",:").encode()) == ROWS
        assert read(json.dumps(ROWS, indent=3, ensure_ascii=False).encode("utf-16")) == ROWS
        assert read(b"\r\n [ \n ] \n") == []


@pytest.mark.parametrize(
    "text",
    [
        '[\n{"a": 1},\n {"b": 2} {}]',
        '[{"a": 1},\n\n{"b": tru}]',
        '[{"a": 1}, {"b": "cut',
        "[{}]\n x",
    ],
)
def test_a_mistake_is_placed_as_a_parser_of_the_whole_file_places_it(monkeypatch, text):
    with pytest.raises(json.JSONDecodeError) as whole:
        json.loads(text)
    for piece in (4, 7, 100):
        monkeypatch.setattr(row_reader, "PIECE", piece)
        with pytest.raises(RefusalError, match=f"{whole.value.lineno}, column {whole.value.colno}"):
            read(text.encode())


@pytest.mark.parametrize("value", ["NaN", '"\\ud800"', "9" * 5000], ids=lambda value: value[:9])
def test_what_no_database_holds_is_refused(value):
    with pytest.raises(RefusalError, match="not valid JSON"):
        read(f'[{{"a": {value}}}]'.encode())
