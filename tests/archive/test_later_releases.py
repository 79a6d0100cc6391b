"""What keeps an archive whole, and readable, as models come and change."""

import json
from pathlib import Path

import pytest
from django.apps import apps
from django.db import migrations, models
from django.db.migrations.loader import MigrationLoader

from campaign.archive import upgrades
from campaign.archive.contents import MODELS_LEFT_OUT, columns_of, exported_models, rule_for
from campaign.migrations._operations import Together
from campaign.models import Campaign, Seat
from tests.archive.archives import comes_back, edited, imported, unzipped

VERSION_1 = Path(__file__).with_name("version-1.veillee.zip").read_bytes()
FIRST_SCHEMA = json.loads(unzipped(VERSION_1)["veillee.json"])["schema"]
NO_MATTER_TO_ROWS = (
    migrations.CreateModel,
    migrations.AddIndex,
    migrations.RemoveIndex,
    migrations.RemoveConstraint,
    migrations.AlterModelOptions,
)


def test_the_first_version_still_opens_and_plays(db):
    gm = imported(VERSION_1)
    maelle, ilan = comes_back(gm, "Maëlle"), comes_back(gm, "Ilan")
    assert maelle.finds("compass")[0].endswith("Psst, I took the compass")
    assert ilan.finds("compass") == []
    assert "Soaked" in gm.get()
    assert "Chart" in maelle.get("part/notebook")
    assert all(entry["text"] for entry in gm.journal("fr"))

    rolled = maelle.does("answer_prompt", prompt=maelle.view["prompts"][0]["id"], faces=[3, 4])
    assert rolled["entries"][0]["total"] == 3 + 4 + 2
    ilan.does("next_turn", moment=ilan.view["fight"]["moment"])
    assert gm.view["fight"]["active_name"] == "Prowler 1"
    gm.does("undo", entry=gm.seat.campaign.entries.get(changes__0__fields__hp=[12, 7]).seq)
    assert [each["hp"] for each in gm.view["enemies"] if each["name"] == "Prowler 1"] == [12]


def test_every_model_is_exported_or_left_out_on_purpose():
    """Give a new model a `campaign`, or list it in `contents.MODELS_LEFT_OUT`."""
    labels = [model._meta.label_lower for model in apps.get_models()]
    assert sorted(labels) == sorted([*exported_models(), *MODELS_LEFT_OUT])


def test_a_new_field_of_a_campaign_or_a_seat_is_known_to_be_no_secret():
    assert {*columns_of(Campaign), *columns_of(Seat)} == {
        *("id", "name", "created_at", "locked", "demo_language", "last_seq"),
        *("role", "playing", "stand_in", "serial"),
        *("entry_count", "clock_offset", "last_row_serial", "marking"),
    }


def test_every_exported_field_can_be_read_back():
    for model in exported_models().values():
        assert not model._meta.many_to_many
        for name, field in columns_of(model).items():
            assert not rule_for(field, {})[0](object()) or isinstance(field, models.JSONField)
            if field.is_relation:
                assert field.related_model in exported_models().values()
                assert isinstance(field.target_field, models.UUIDField)
            assert name == "id" or not field.unique, "A second copy could not be imported."
            # Bytes are checked as a picture, but for an adventure's sounds and notes.
            is_known = name.endswith("webp") or str(field) == "campaign.Attachment.content"
            assert is_known or not isinstance(field, models.BinaryField)


def needs_an_upgrade(app, operation):
    if isinstance(operation, Together):
        return any(needs_an_upgrade(app, each) for each in operation.operations)
    if f"{app}.{getattr(operation, 'model_name_lower', '')}" in MODELS_LEFT_OUT:
        return False
    if isinstance(operation, migrations.AddField):
        field = operation.field
        return not (
            operation.preserve_default and (field.has_default() or field.null or field.blank)
        )
    return not isinstance(operation, NO_MATTER_TO_ROWS)


def migrations_that_matter(since):
    return {
        (app, upgrades.number_of(name))
        for (app, name), migration in MigrationLoader(None).disk_migrations.items()
        if app in upgrades.current_schema()
        and upgrades.number_of(name) > since.get(app, 0)
        and any(needs_an_upgrade(app, operation) for operation in migration.operations)
    }


def test_each_migration_that_changes_rows_has_its_upgrade():
    """See campaign/archive/upgrades.py."""
    assert migrations_that_matter(FIRST_SCHEMA) <= {*upgrades.UPGRADES, *upgrades.AFTER_IMPORT}


def test_the_check_above_tells_one_migration_from_another():
    found = migrations_that_matter({})
    assert [("campaign", number) in found for number in (2, 4, 5, 7)] == [False, True, True, False]


def test_a_field_or_a_model_added_since_takes_its_default(db):
    def before_speed_and_roles(rows):
        for row in rows:
            del row["speed"], row["concept"]

    older = edited(VERSION_1, "creature", before_speed_and_roles)
    older = edited(older, "veillee", lambda manifest: manifest["models"].remove("campaign.leg"))
    maelle = apps.get_model("campaign.creature").objects.filter(name="Maëlle")
    imported(older)
    assert list(maelle.values_list("speed", "concept")) == [(9, "")]


@pytest.mark.parametrize(
    ("later_by", "name"), [(1, "THE DROWNED SHORES"), (0, "The Drowned Shores")]
)
def test_an_upgrade_applies_to_older_archives_alone(db, monkeypatch, later_by, name):
    def shout(rows):
        for row in rows["campaign.campaign"]:
            row["name"] = row["name"].upper()

    monkeypatch.setitem(upgrades.UPGRADES, ("combat", FIRST_SCHEMA["combat"] + later_by), shout)
    assert imported(VERSION_1).seat.campaign.name == name
