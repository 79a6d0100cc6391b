import uuid
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def row_fields() -> list[tuple[str, Any]]:
    return [
        ("serial", models.PositiveBigIntegerField(default=0)),
        ("created_at", models.DateTimeField(auto_now_add=True)),
        ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
        ("archived", models.BooleanField(default=False)),
        ("campaign", owner("campaign.campaign")),
    ]


def owner(model: str) -> Any:
    return models.ForeignKey(
        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=model
    )


OPTIONS = {"ordering": ("serial", "created_at", "id"), "abstract": False}


class Migration(migrations.Migration):
    dependencies = [("campaign", "0034_money")]

    operations = [
        migrations.CreateModel(
            name="OwnRoll",
            fields=[
                *row_fields(),
                ("data", models.JSONField(default=dict)),
                ("creature", owner("campaign.creature")),
            ],
            options=dict(OPTIONS),
        ),
        migrations.CreateModel(
            name="HeroOffer",
            fields=[
                *row_fields(),
                ("hero", models.JSONField(default=dict)),
                ("portrait", models.CharField(blank=True, max_length=36)),
                ("coins", models.JSONField(default=list)),
                ("names", models.JSONField(default=dict)),
                ("declined", models.BooleanField(default=False)),
                ("seat", owner("campaign.seat")),
            ],
            options=dict(OPTIONS),
        ),
    ]
