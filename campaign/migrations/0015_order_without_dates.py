from typing import Any

from django.db import migrations, models

from campaign.migrations._operations import Together

GAME_ROWS = (
    *(
        "affliction",
        "attempt",
        "camp",
        "clock",
        "creature",
        "door",
        "drawnrow",
    ),
    *(
        "exposure",
        "fact",
        "glimpse",
        "infection",
        "item",
        "journey",
        "lamp",
    ),
    *(
        "map",
        "mark",
        "note",
        "notepicture",
        "owncontent",
        "prompt",
        "reading",
    ),
    *(
        "risk",
        "scene",
        "showing",
        "skill",
        "tableoptions",
        "tabletop",
        "token",
    ),
    *("walls",),
)


def count_entries(apps: Any, _schema_editor: Any) -> None:
    """Until now, entries were numbered from 1 with no gap."""
    apps.get_model("campaign", "Campaign").objects.update(entry_count=models.F("last_seq"))


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0014_any_core_and_labels"),
    ]

    operations = [
        Together(
            [
                *(
                    migrations.AlterModelOptions(name, {"ordering": ("serial", "created_at", "id")})
                    for name in GAME_ROWS
                ),
                *(
                    migrations.AlterModelOptions(name, {"ordering": ("serial", "created_at")})
                    for name in ("campaign", "seat")
                ),
                *(
                    migrations.AddField(name, "serial", models.PositiveBigIntegerField(default=0))
                    for name in (*GAME_ROWS, "campaign", "leg", "seat")
                ),
            ]
        ),
        migrations.AddField("campaign", "clock_offset", models.BigIntegerField(default=0)),
        migrations.AddField("campaign", "entry_count", models.PositiveBigIntegerField(default=0)),
        migrations.AddField(
            "campaign", "last_row_serial", models.PositiveBigIntegerField(default=0)
        ),
        migrations.RunPython(count_entries, migrations.RunPython.noop),
    ]
