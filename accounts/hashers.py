import os
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher

_hashers = ThreadPoolExecutor(os.cpu_count(), "passwords")


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id with 19 MiB, on a fixed set of threads, one for each core.

    Each request has a thread, and the allocator keeps what each has used. Hashing on those, at
    Django's 100 MiB, an office signing up together would run a small server out of memory.
    """

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _hashers.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _hashers.submit(super().verify, password, encoded).result()
