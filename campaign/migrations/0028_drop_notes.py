from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaign", "0027_move_notes")]

    operations = [migrations.DeleteModel("Showing"), migrations.DeleteModel("Note")]
