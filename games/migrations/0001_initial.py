import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Deal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules_key", models.CharField(max_length=32)),
                ("cards", models.CharField(db_index=True, max_length=155)),
                ("number", models.CharField(blank=True, max_length=20)),
                ("verdict", models.CharField(blank=True, max_length=10)),
                ("line", models.TextField(blank=True)),
                ("par", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("par_proven", models.BooleanField(default=False)),
                ("plain_win_rate", models.FloatField(blank=True, null=True)),
                ("level", models.CharField(blank=True, max_length=6)),
                (
                    "pool",
                    models.CharField(
                        blank=True,
                        choices=[("fresh", "Fresh"), ("dealt", "Dealt"), ("secret", "Secret")],
                        max_length=6,
                    ),
                ),
                ("unchecked", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [models.Index(fields=["pool", "rules_key", "level"], name="deal_pool")],
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("status", models.CharField(default="playing", max_length=8)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("played", models.BooleanField(default=False)),
                ("practice", models.BooleanField(default=False)),
                ("total", models.PositiveIntegerField(default=0)),
                ("strokes", models.PositiveIntegerField(default=0)),
                ("hints", models.PositiveIntegerField(default=0)),
                ("undos", models.PositiveIntegerField(default=0)),
                ("cards_left", models.PositiveSmallIntegerField(default=0)),
                ("ms", models.PositiveBigIntegerField(default=0)),
                ("score", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="games.deal",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Command",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game_id",
                        "version",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("action", models.CharField(max_length=7)),
                ("ms", models.PositiveBigIntegerField()),
                ("move", models.CharField(blank=True, max_length=4)),
                ("auto", models.BooleanField(default=False)),
                ("client_id", models.CharField(blank=True, max_length=64)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="commands",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("solitaire", models.CharField(max_length=16)),
                ("day", models.DateField(blank=True, null=True)),
                ("salt", models.CharField(max_length=32)),
                ("opens_at", models.DateTimeField()),
                ("closes_at", models.DateTimeField()),
                ("hints_allowed", models.BooleanField(default=True)),
                ("settled", models.BooleanField(default=False)),
                (
                    "deal",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="round",
                        to="games.deal",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="round",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="games.round",
            ),
        ),
        migrations.CreateModel(
            name="Hint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.CharField(max_length=160)),
                ("version", models.PositiveIntegerField()),
                ("line", models.TextField(blank=True)),
                ("client_id", models.CharField(blank=True, max_length=64)),
                ("given_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="given_hints",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "position"), name="one_hint_a_position")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("settled", False)), fields=["closes_at"], name="round_unsettled"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("solitaire", "day"), name="one_daily_a_day"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "status"], name="game_by_player"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(fields=("round", "player"), name="one_run_a_round"),
        ),
    ]
