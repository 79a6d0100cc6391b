from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaign", "0028_drop_notes")]

    operations = []
