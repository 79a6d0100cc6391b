from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaign", "0030_drop_scenes")]

    operations = []
