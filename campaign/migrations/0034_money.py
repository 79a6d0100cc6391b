import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0033_effects")]

    operations = [
        migrations.CreateModel(
            name="PartyPurse",
            fields=[
                ("serial", models.PositiveBigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("archived", models.BooleanField(default=False)),
                ("money", models.BigIntegerField(default=0, verbose_name="Purse")),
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
                "constraints": [
                    models.UniqueConstraint(fields=("campaign",), name="one_partypurse")
                ],
            },
        ),
    ]
