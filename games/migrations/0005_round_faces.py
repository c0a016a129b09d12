from django.apps.registry import Apps
from django.db import migrations, models

from engine import RULE_SETS, parse_deal
from games.faces import face_of


def fill_in_faces(apps: Apps, _: object) -> None:
    rounds = apps.get_model("games", "Round").objects
    for pk, rules, cards in list(rounds.values_list("pk", "deal__rules_key", "deal__cards")):
        rounds.filter(pk=pk).update(face=face_of(RULE_SETS[rules], parse_deal(cards)))


class Migration(migrations.Migration):
    dependencies = [("games", "0004_pro_line")]

    operations = [
        migrations.AddField(
            model_name="round",
            name="face",
            field=models.CharField(db_default="", db_index=True, editable=False, max_length=32),
        ),
        migrations.AddField(
            model_name="deal",
            name="typed_in",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunPython(fill_in_faces, migrations.RunPython.noop),
    ]
