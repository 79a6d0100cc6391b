from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("combat", "0006_first_moment")]

    operations = []
