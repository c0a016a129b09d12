import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0002_placings")]

    operations = [
        migrations.DeleteModel("RankIndex"),
        migrations.DeleteModel("IndexChange"),
        migrations.CreateModel(
            name="RankIndex",
            fields=[
                ("name", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("copy", models.CharField(max_length=32)),
                ("version", models.PositiveBigIntegerField(default=0)),
                ("begun_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="IndexChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(db_index=True, max_length=32)),
                ("member", models.BinaryField()),
                ("present", models.BooleanField()),
            ],
        ),
    ]
