import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
            name="Reminder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_at", models.DateTimeField(db_index=True)),
                ("sent_for", models.DateField(blank=True, null=True)),
                ("site_url", models.TextField()),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reminder",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Strike",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="strike",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("solitaire", models.CharField(max_length=16)),
                ("day", models.DateField(blank=True, null=True)),
                ("won", models.BooleanField()),
                ("total", models.PositiveIntegerField()),
                ("strokes", models.PositiveIntegerField()),
                ("hints", models.PositiveIntegerField()),
                ("undos", models.PositiveIntegerField()),
                ("cards_left", models.PositiveSmallIntegerField()),
                ("ms", models.PositiveBigIntegerField()),
                ("score", models.PositiveIntegerField(blank=True, null=True)),
                ("points", models.PositiveSmallIntegerField()),
                ("unaided", models.BooleanField()),
                ("struck", models.BooleanField(default=False)),
                ("by_total", models.BigIntegerField(blank=True, null=True)),
                ("by_time", models.BigIntegerField(blank=True, null=True)),
                ("by_score", models.BigIntegerField(blank=True, null=True)),
                ("announced", models.BooleanField(default=True)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="result",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="games.round",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("by_total__isnull", False)),
                        fields=["round", "by_total", "player", "unaided"],
                        name="result_by_total",
                    ),
                    models.Index(
                        condition=models.Q(("by_time__isnull", False)),
                        fields=["round", "by_time", "player", "unaided"],
                        name="result_by_time",
                    ),
                    models.Index(
                        condition=models.Q(("by_score__isnull", False)),
                        fields=["round", "by_score", "player", "unaided"],
                        name="result_by_score",
                    ),
                    models.Index(fields=["player", "day", "solitaire"], name="result_history"),
                    models.Index(
                        condition=models.Q(("announced", False)),
                        fields=["id"],
                        name="result_unannounced",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("round", "player"), name="one_result")
                ],
            },
        ),
        migrations.CreateModel(
            name="Streak",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("solitaire", models.CharField(max_length=16)),
                ("first_day", models.DateField()),
                ("results", models.TextField()),
                ("marks", models.TextField()),
                ("current", models.PositiveIntegerField(default=0)),
                ("best", models.PositiveIntegerField(default=0)),
                ("freezes", models.PositiveSmallIntegerField(default=0)),
                ("unbroken_since", models.DateField(blank=True, null=True)),
                ("review_at", models.DateTimeField(blank=True, null=True)),
                ("by_current", models.IntegerField(blank=True, null=True)),
                ("by_best", models.IntegerField(blank=True, null=True)),
                ("keys", models.BinaryField(default=b"")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="streaks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("by_current__isnull", False)),
                        fields=["solitaire", "by_current", "player"],
                        name="streak_by_current",
                    ),
                    models.Index(
                        condition=models.Q(("by_best__isnull", False)),
                        fields=["solitaire", "by_best", "player"],
                        name="streak_by_best",
                    ),
                    models.Index(
                        condition=models.Q(("review_at__isnull", False)),
                        fields=["review_at"],
                        name="streak_due",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "solitaire"), name="one_streak")
                ],
            },
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("solitaire", models.CharField(max_length=16)),
                ("period", models.CharField(max_length=8)),
                ("points", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("by_points", models.IntegerField(blank=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("by_points__isnull", False)),
                        fields=["solitaire", "period", "by_points", "player"],
                        name="tally_by_points",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "solitaire", "period"), name="one_tally"
                    )
                ],
            },
        ),
    ]
