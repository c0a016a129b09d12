import pytest

from tests.release.conversation import FREE, converse
from tests.release.keeping import RELEASES, broken, read


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_recorded_conversation_gets_the_same_replies(server, release):
    for game in read(release / "conversation.json"):
        replies = converse(server.url, game["body"], game["sent"])
        assert not list(broken(game["received"], replies, free=FREE))
