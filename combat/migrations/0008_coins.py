from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("combat", "0007_grouped_turns")]

    operations = []
