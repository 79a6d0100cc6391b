from typing import Any

from django.db import migrations, models

from campaign.content.options.models import kit_choices


def option(name: str, field: "models.Field[Any, Any]") -> migrations.AddField:
    return migrations.AddField(model_name="tableoptions", name=name, field=field)


def ruling(label: str, **choices: str) -> "models.CharField[str, str]":
    return models.CharField(
        choices=list(choices.items()),
        default=next(iter(choices)),
        max_length=12,
        verbose_name=label,
    )


class Migration(migrations.Migration):
    dependencies = [("campaign", "0030_drop_scenes")]

    operations = [
        option(
            "kit",
            models.CharField(
                choices=kit_choices, default="castaways", max_length=20, verbose_name="Kit"
            ),
        ),
        option("kit_name", models.JSONField(blank=True, default=str, verbose_name="Kit")),
        option(
            "levels",
            models.JSONField(blank=True, default=list, verbose_name="Experience for each level"),
        ),
        option(
            "damage_lines",
            models.BooleanField(default=True, verbose_name="Damage types fire their lines"),
        ),
        option("rest", ruling("The night’s rest heals", die="By a roll of 1d6", full="In full")),
        option(
            "looting", ruling("Looting", die="By a roll of 1d6", free="Free: anyone takes anything")
        ),
        option(
            "grouped_turns",
            models.BooleanField(default=False, verbose_name="Foes of one kind share a turn"),
        ),
        option("shelter", ruling("The camp’s shelter", dome="Dome", tent="Tent")),
        option("look", ruling("Look", night="Starry night", dusk="Dusk", ash="Ashes")),
        migrations.AlterField(
            model_name="tableoptions",
            name="at_zero",
            field=ruling(
                "A player character at 0 HP",
                down="Is down",
                dead="Dies, if the GM confirms",
                saves="Rolls death saves",
            ),
        ),
    ]
