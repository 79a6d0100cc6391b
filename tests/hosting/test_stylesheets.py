"""A theme is a set of variables, so a colour written anywhere else would stay as it is in both."""

import re

from config.static_files import source_folder

SHEETS = [each.read_text(encoding="utf-8") for each in (source_folder() / "css").glob("*.css")]
DECLARATIONS = [
    each for sheet in SHEETS for each in re.findall(r"[{;]\s*([\w-]+): ([^;{}]+)(?=;)", sheet)
]


def test_colours_are_written_only_in_variables():
    coloured = {name for name, value in DECLARATIONS if re.search(r"#[0-9a-f]{3}|rgba?\(", value)}
    assert "--page" in coloured
    assert [name for name in coloured if not name.startswith("--")] == []


def test_every_variable_in_use_is_declared():
    used = {name for sheet in SHEETS for name in re.findall(r"var\((--[\w-]+)\)", sheet)}
    declared = {name for sheet in SHEETS for name in re.findall(r"(--[\w-]+):", sheet)}
    assert used - declared == set()
