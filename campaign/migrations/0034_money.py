import uuid
from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def link(to: str) -> Any:
    return models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to=to)


def game_row(name: str, *fields: Any, **options: Any) -> migrations.CreateModel:
    return migrations.CreateModel(
        name=name,
        fields=[
            ("serial", models.PositiveBigIntegerField(default=0)),
            ("created_at", models.DateTimeField(auto_now_add=True)),
            ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
            ("archived", models.BooleanField(default=False)),
            ("campaign", link("campaign.campaign")),
            *fields,
        ],
        options={"ordering": ("serial", "created_at", "id"), "abstract": False, **options},
    )


class Migration(migrations.Migration):
    dependencies = [("campaign", "0033_effects")]

    operations = [
        game_row(
            "PartyPurse",
            ("money", models.BigIntegerField(default=0, verbose_name="Purse")),
            constraints=[models.UniqueConstraint(fields=("campaign",), name="one_partypurse")],
        ),
        game_row(
            "Shop",
            ("name", models.CharField(blank=True, max_length=60, verbose_name="Name")),
            ("is_open", models.BooleanField(default=False, verbose_name="Open")),
            ("factor", models.IntegerField(default=100, verbose_name="Prices (%)")),
            ("buys_at", models.IntegerField(default=50, verbose_name="Buys back at (%)")),
            ("source", models.CharField(blank=True, max_length=8)),
        ),
        game_row(
            "Ware",
            ("shop", link("campaign.shop")),
            ("name", models.CharField(max_length=60, verbose_name="Name")),
            ("key", models.CharField(blank=True, max_length=60)),
            ("lot", models.IntegerField(default=1)),
            ("price", models.BigIntegerField(default=0, verbose_name="Price")),
            ("is_limited", models.BooleanField(default=False)),
            ("stock", models.IntegerField(default=0, verbose_name="Stock")),
            (
                "is_service",
                models.BooleanField(default=False, verbose_name="Nothing is carried away"),
            ),
        ),
    ]
