import uuid

import django.db.models.deletion
from django.db import migrations, models

from campaign.story.adventures.models import new_salt


class Migration(migrations.Migration):
    dependencies = [("campaign", "0022_bookmarks")]

    operations = [
        migrations.CreateModel(
            name="Adventure",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("archived", models.BooleanField(default=False)),
                ("title", models.CharField(max_length=120, verbose_name="Title")),
                ("level", models.PositiveSmallIntegerField(default=2, verbose_name="Scenes")),
                ("library_keys", models.JSONField(default=dict)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ("serial", "created_at", "id"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Attachment",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("archived", models.BooleanField(default=False)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("picture", "Picture"),
                            ("map", "Map"),
                            ("sound", "Sound"),
                            ("note", "Note"),
                        ],
                        max_length=10,
                    ),
                ),
                ("path", models.TextField()),
                ("digest", models.CharField(blank=True, max_length=16)),
                ("key", models.CharField(blank=True, max_length=16)),
                ("content", models.BinaryField()),
                (
                    "adventure",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.adventure",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "map",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaign.map",
                    ),
                ),
            ],
            options={
                "ordering": ("serial", "created_at", "id"),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Part",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("archived", models.BooleanField(default=False)),
                ("file", models.TextField(blank=True, verbose_name="File")),
                ("rank", models.FloatField(default=0, verbose_name="Position")),
                ("level", models.PositiveSmallIntegerField(default=0, verbose_name="Title")),
                ("title", models.TextField(blank=True, verbose_name="Title")),
                ("source", models.TextField(blank=True, verbose_name="Text")),
                ("is_bare", models.BooleanField(default=False, verbose_name="Text")),
                ("salt", models.CharField(default=new_salt, max_length=12)),
                ("kept_ids", models.JSONField(default=dict, verbose_name="Text")),
                (
                    "adventure",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.adventure",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ("serial", "created_at", "id"),
                "abstract": False,
            },
        ),
    ]
