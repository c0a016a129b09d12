import re

from engine import Action
from games.live import protocol
from games.questions import QUESTIONS


def test_the_protocols_table_lists_every_message_that_the_socket_takes():
    listed = re.findall(r"^([a-z_]+)  ", protocol.__doc__, re.MULTILINE)
    assert sorted(listed) == sorted([*Action, *QUESTIONS, "presence", "ping"])
