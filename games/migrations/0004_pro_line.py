from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_index_closing_times"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="pro_line",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
    ]
