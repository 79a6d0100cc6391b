from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaign", "0011_invited_gms")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="written",
            field=models.JSONField(blank=True, default=list),
        ),
    ]
