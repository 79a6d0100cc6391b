"""A status is drawn with the icon that its entry names, or with one that suits it."""

import json
from typing import get_args

import pytest

from campaign.library.importers.exporting import pack_of
from config.static_files import source_folder
from rules.packs import Status
from rules.packs.built_in import built_in_pack
from rules.packs.statuses import HINDRANCE_ICONS, Deed, Icon
from tests.cast import soup
from tests.library.drafts import Editor


def test_every_icon_is_drawn_and_no_two_built_in_statuses_share_one():
    sprite = soup((source_folder() / "icons" / "statuses.svg").read_text(encoding="utf-8"))
    assert [path["id"] for path in sprite.select("path")] == list(get_args(Icon))
    statuses = built_in_pack().statuses
    assert len({each.icon for each in statuses} - {None}) == len(statuses)
    assert HINDRANCE_ICONS.keys() == set(get_args(Deed))


@pytest.mark.parametrize(
    ("effects", "icon"),
    [
        ([], "spark"),
        ([{"effect": "modify", "when": "roll", "value": 2}], "up"),
        ([{"effect": "modify", "when": "attack", "edge": -1}], "down"),
        ([{"effect": "modify", "when": "attacked_melee", "edge": 1}], "down"),
        ([{"effect": "tick", "amount": 1}, {"effect": "crawl"}], "drop"),
        ([{"effect": "forbid", "what": "movement"}], "anchor"),
    ],
)
def test_a_status_with_no_icon_takes_one_from_its_first_effect(effects, icon):
    written = {"key": "soaked", "name": "Soaked", "effects": effects}
    assert Status.model_validate_json(json.dumps(written)).shown_icon == icon


def test_the_icon_picked_in_the_editor_reaches_the_phone_and_the_pack(table):
    editor = Editor(table.gm, "statuses").send(name="Chilled", icon="icicle")
    assert editor.mistakes.keys() == {"icon"}
    editor.send(icon="snowflake").save()
    table.gm.does("give_status", creature=str(table.creature("Ilan").pk), status="chilled")
    drawn = soup(table.ilan.client.get(table.ilan.home).text).select_one("header .chips svg")
    assert (drawn["aria-hidden"], drawn.use["href"].split("#")[1]) == ("true", "snowflake")
    with table.reading():
        statuses = pack_of("Mine")["statuses"]
    assert statuses == [{"key": "chilled", "name": "Chilled", "icon": "snowflake"}]
