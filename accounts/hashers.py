import os
import threading

from django.contrib.auth.hashers import Argon2PasswordHasher

_turns = threading.BoundedSemaphore(os.cpu_count() or 1)


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id with 19 MiB, on one thread, and no more at once than there are cores.

    Each request has a thread, so at Django's 100 MiB a hash an office signing up together would
    run a small server out of memory.
    """

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with _turns:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _turns:
            return super().verify(password, encoded)
