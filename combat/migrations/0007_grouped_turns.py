from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0006_first_moment")]

    operations = [
        migrations.AddField(
            model_name="fight",
            name="attacks",
            field=models.JSONField(default=dict, verbose_name="Attacks"),
        ),
    ]
