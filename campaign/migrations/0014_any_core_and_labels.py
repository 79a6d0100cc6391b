from django.db import migrations, models

import campaign.content.options.models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0013_objects_on_fire"),
    ]

    operations = [
        migrations.AlterField(
            model_name="camp",
            name="dome",
            field=models.CharField(
                choices=[("sound", "Intact"), ("shifted", "Shifted"), ("torn", "Torn")],
                default="sound",
                max_length=10,
                verbose_name="Dome",
            ),
        ),
        migrations.AlterField(
            model_name="camp",
            name="gear",
            field=models.CharField(
                choices=[("sound", "Intact"), ("damaged", "Damaged")],
                default="sound",
                max_length=10,
                verbose_name="Camp gear",
            ),
        ),
        migrations.AlterField(
            model_name="tableoptions",
            name="core",
            field=models.CharField(
                choices=campaign.content.options.models.core_choices,
                default="2d10",
                max_length=12,
                verbose_name="Core",
            ),
        ),
        migrations.AlterField(
            model_name="tableoptions",
            name="d20_edge",
            field=models.CharField(
                choices=[("strongest", "Only the strongest of each counts"), ("sum", "Adds up")],
                default="strongest",
                max_length=12,
                verbose_name="Advantage on d20",
            ),
        ),
    ]
