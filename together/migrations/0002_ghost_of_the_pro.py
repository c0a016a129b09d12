from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("together", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="ghost",
            name="pro",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
