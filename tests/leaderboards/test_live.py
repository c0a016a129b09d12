from unittest import mock

import pytest

from leaderboards import live
from realtime.broadcast import layer
from realtime.database import in_thread
from tests.support.boards import finish
from tests.support.games import make_daily, make_player
from tests.support.sockets import open_socket


@pytest.mark.django_db(transaction=True)
async def test_a_visitor_hears_of_a_finish_and_a_flood_from_many_processes_is_paced(monkeypatch):
    monkeypatch.setattr(live, "_announcer", live._Announcer())
    daily = await in_thread(make_daily)
    async with open_socket(f"/ws/boards/golf/{daily.day}/") as socket:
        await socket.receive_nothing(0.1)
        await in_thread(lambda: finish(make_player()))
        assert await socket.receive() == {"type": "changed"}
        for _ in range(50):
            layer().publish(live.board_group(daily.pk), {"type": "board.changed"})
        assert await socket.receive() == {"type": "changed"}
        assert await socket.receive_nothing(0.2)
    async with open_socket("/ws/boards/golf/2020-01-01/") as socket:
        assert not socket.accepted


def test_a_process_publishes_the_first_change_at_once_and_the_rest_together():
    announcer = live._Announcer()
    with mock.patch("threading.Timer") as timer, mock.patch.object(layer(), "publish") as publish:
        for _ in range(100):
            announcer.announce(7)
        assert publish.call_count == 1
        seconds, second_is_over = timer.call_args.args
        second_is_over()
        second_is_over()
        assert (seconds, publish.call_count) == (1, 2)
        announcer.announce(7)
        assert publish.call_count == 3
