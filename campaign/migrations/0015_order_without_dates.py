from typing import Any

from django.db import migrations, models


def count_entries(apps: Any, _schema_editor: Any) -> None:
    """Until now, entries were numbered from 1 with no gap."""
    apps.get_model("campaign", "Campaign").objects.update(entry_count=models.F("last_seq"))


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0014_any_core_and_labels"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="affliction",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="attempt",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="camp",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="campaign",
            options={"ordering": ("serial", "created_at")},
        ),
        migrations.AlterModelOptions(
            name="clock",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="creature",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="door",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="drawnrow",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="exposure",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="fact",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="glimpse",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="infection",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="item",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="journey",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="lamp",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="map",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="mark",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="note",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="notepicture",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="owncontent",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="prompt",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="reading",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="risk",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="scene",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="seat",
            options={"ordering": ("serial", "created_at")},
        ),
        migrations.AlterModelOptions(
            name="showing",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="skill",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="tableoptions",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="tabletop",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="token",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AlterModelOptions(
            name="walls",
            options={"ordering": ("serial", "created_at", "id")},
        ),
        migrations.AddField(
            model_name="affliction",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="attempt",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="camp",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="campaign",
            name="clock_offset",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="campaign",
            name="entry_count",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="campaign",
            name="last_row_serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="campaign",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="clock",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="creature",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="door",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="drawnrow",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="exposure",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="fact",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="glimpse",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="infection",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="item",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="journey",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="lamp",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="leg",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="map",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="mark",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="note",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="notepicture",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="owncontent",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="prompt",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="reading",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="risk",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="scene",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="showing",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="skill",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tableoptions",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tabletop",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="token",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="walls",
            name="serial",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.RunPython(count_entries, migrations.RunPython.noop),
    ]
