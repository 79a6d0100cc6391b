from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaign", "0031_kits")]

    operations = []
