import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0021_version")]

    operations = [
        migrations.AddField("entry", "recording", models.TextField(blank=True)),
        migrations.AddField("entry", "folded", models.BooleanField(default=False)),
        migrations.AddField("entry", "news", models.JSONField(blank=True, null=True)),
        migrations.AddField(
            "entry", "retold_by", models.PositiveBigIntegerField(blank=True, null=True)
        ),
        migrations.AddField(
            "entry", "replaces", models.PositiveBigIntegerField(blank=True, null=True)
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(blank=True, max_length=60)),
                ("occasion", models.CharField(blank=True, max_length=20)),
                ("seq", models.PositiveBigIntegerField()),
                ("story_time", models.BigIntegerField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={"ordering": ("serial", "created_at"), "abstract": False},
        ),
    ]
