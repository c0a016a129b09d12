from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("coach", "0003_scrutiny_of_dailies"),
    ]

    operations = [
        migrations.AddField(
            model_name="slip",
            name="cost",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
    ]
