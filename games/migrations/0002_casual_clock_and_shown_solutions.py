from django.apps.registry import Apps
from django.db import migrations, models


def name_shown_solutions(apps: Apps, _: object) -> None:
    """The other kind of practice game begins with an opening, stored at no time."""
    games = apps.get_model("games", "Game").objects.filter(practice=True)
    openings = apps.get_model("games", "Command").objects.filter(version=1, ms=0)
    games.exclude(pk__in=openings.values("game_id")).update(solution_shown=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="clock_ms",
            field=models.PositiveBigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="forfeited",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="solution_shown",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="tables_in_view",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.RunPython(name_shown_solutions, migrations.RunPython.noop),
    ]
