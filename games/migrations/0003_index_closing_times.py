from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_casual_clock_and_shown_solutions"),
    ]

    operations = [
        migrations.AlterField(
            model_name="round",
            name="closes_at",
            field=models.DateTimeField(db_index=True),
        ),
    ]
