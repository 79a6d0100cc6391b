import uuid
from typing import Any

from django.db import migrations, models


def game_row() -> list[tuple[str, Any]]:
    return [
        ("serial", models.PositiveBigIntegerField(default=0)),
        ("created_at", models.DateTimeField(auto_now_add=True)),
        ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
        ("archived", models.BooleanField(default=False)),
        ("campaign", models.ForeignKey("campaign.campaign", models.CASCADE, related_name="+")),
    ]


OPTIONS = {"ordering": ("serial", "created_at", "id"), "abstract": False}
KINDS = [("title", "Title"), ("passage", "Passage"), ("handout", "Handout")]


class Migration(migrations.Migration):
    dependencies = [("campaign", "0024_cast")]

    operations = [
        migrations.CreateModel(
            name="Page",
            fields=[
                *game_row(),
                ("kind", models.CharField(choices=KINDS, default="passage", max_length=10)),
                ("title", models.JSONField(default=str, verbose_name="Title")),
                ("text", models.JSONField(default=str, verbose_name="Text")),
                ("everyone", models.BooleanField(default=False, verbose_name="Everyone")),
                ("readers", models.JSONField(default=list, verbose_name="Characters")),
                ("shared_by", models.TextField(blank=True)),
                ("at", models.BigIntegerField(blank=True, null=True)),
                ("scene", models.UUIDField(blank=True, null=True)),
                ("part", models.UUIDField(blank=True, null=True)),
                ("block", models.CharField(blank=True, max_length=80)),
            ],
            options=OPTIONS,
        ),
        migrations.CreateModel(
            name="PlayerNote",
            fields=[
                *game_row(),
                ("author", models.ForeignKey("campaign.seat", models.CASCADE, related_name="+")),
                ("signed", models.TextField(blank=True)),
                ("typed", models.TextField(max_length=5000, verbose_name="Note")),
                (
                    "private",
                    models.BooleanField(
                        default=False, verbose_name="Hidden from the other players"
                    ),
                ),
                ("about", models.UUIDField(blank=True, null=True)),
            ],
            options=OPTIONS,
        ),
    ]
