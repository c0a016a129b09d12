from tests.support.boards import at, finish
from tests.support.games import make_daily, make_player
from tests.support.tokens import make_token, program
from together.clubs import membership


def test_a_members_token_reads_the_club_its_season_and_its_month(db, time_machine):
    time_machine.move_to(at("2026-03-30 12:00"))
    ada, ben = make_player("ada"), make_player("ben")
    club = membership.found(ada, "The Attic", "golf")
    membership.join(ben, club.invite_key)
    for day in (30, 31):
        time_machine.move_to(at(f"2026-03-{day} 12:00"))
        for player, total in ((ada, 37), (ben, 36), (make_player(), 35)):
            finish(player, total=total)
        finish(ada, make_daily("klondike"), won=False)
    reader = program(make_token(ben, "read"))

    [row] = reader.get("/api/clubs").json()["rows"]
    whole = reader.get(f"/api/clubs/{row['id']}")
    assert club.invite_key not in whole.text
    members, season = whole.json()["members"], whole.json()["season"]
    assert [(each["player"], each["streak"]) for each in members] == [("ada", 2), ("ben", 2)]
    cards = [(card["rank"], card["player"], card["score"]) for card in season["cards"]]
    assert cards == [(1, "ben", 2), (2, "ada", 4)]
    assert season["holes"][0] == {"day": "2026-03-30", "game": "golf", "par": 35}
    assert season["cards"][0]["holes"][0] == {"mark": "won", "over_par": 1, "dropped": False}
    assert reader.get(f"/api/clubs/{club.pk}/seasons/1").json() == season
    assert reader.get(f"/api/clubs/{club.pk}/seasons/2").status_code == 404

    address, rows = f"/api/clubs/{club.pk}/results?limit=2", []
    while address:
        page = reader.get(address).json()
        address, rows = page["next"], rows + page["rows"]
        time_machine.move_to(at("2026-04-01 12:00"))  # The pages stay in March.
    each_day = [("golf", "ada"), ("golf", "ben"), ("klondike", "ada")]
    assert [(row["game"], row["player"]) for row in rows] == each_day * 2
