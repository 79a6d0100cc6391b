import uuid
from typing import Any

from django.db import migrations, models


def game_row() -> list[tuple[str, Any]]:
    return [
        ("serial", models.PositiveBigIntegerField(default=0)),
        ("created_at", models.DateTimeField(auto_now_add=True)),
        ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
        ("archived", models.BooleanField(default=False)),
        ("campaign", link("campaign.campaign")),
    ]


def link(model: str) -> Any:
    return models.ForeignKey(model, models.CASCADE, related_name="+")


class Migration(migrations.Migration):
    dependencies = [("campaign", "0025_notebook")]

    operations = [
        migrations.CreateModel(
            name="ButtonUse",
            fields=[
                *game_row(),
                ("block", models.CharField(max_length=40)),
                ("part", models.UUIDField(blank=True, null=True)),
                ("kind", models.CharField(max_length=10)),
                ("rank", models.PositiveSmallIntegerField(default=0)),
                ("words", models.CharField(blank=True, max_length=200)),
                ("request", models.CharField(blank=True, max_length=40)),
                ("result", models.JSONField(default=str, verbose_name="Result")),
            ],
            options={"ordering": ("serial", "created_at", "id"), "abstract": False},
        ),
        migrations.CreateModel(
            name="ButtonAnswer",
            fields=[
                *game_row(),
                ("creature", link("campaign.creature")),
                ("use", link("campaign.buttonuse")),
                ("passed", models.BooleanField(default=False, verbose_name="Success")),
            ],
            options={"ordering": ("serial", "created_at", "id"), "abstract": False},
        ),
    ]
