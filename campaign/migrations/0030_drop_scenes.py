from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaign", "0029_move_scenes")]

    operations = [migrations.DeleteModel("Scene")]
