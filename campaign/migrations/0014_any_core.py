from django.db import migrations, models

import campaign.options.models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0013_objects_on_fire"),
    ]

    operations = [
        migrations.AlterField(
            model_name="tableoptions",
            name="core",
            field=models.CharField(
                choices=campaign.options.models.core_choices,
                default="2d10",
                max_length=12,
                verbose_name="Core",
            ),
        ),
    ]
