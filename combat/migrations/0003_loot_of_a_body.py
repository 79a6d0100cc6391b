import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0014_any_core_and_labels"),
        ("combat", "0002_order_without_dates"),
    ]

    operations = [
        migrations.AddField(
            model_name="loot",
            name="body",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaign.creature",
            ),
        ),
        migrations.AlterField(
            model_name="loot",
            name="name",
            field=models.CharField(blank=True, max_length=60, verbose_name="Name"),
        ),
    ]
