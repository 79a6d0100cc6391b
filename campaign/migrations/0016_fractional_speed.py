from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0015_order_without_dates"),
    ]

    operations = [
        migrations.AlterField(
            model_name="creature",
            name="speed",
            field=models.FloatField(default=9, verbose_name="Speed (m)"),
        ),
    ]
