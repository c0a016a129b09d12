"""Answering a stream of deals on every core, in order and in constant memory.

Processes, not threads: most deals take less time in a kernel than in the Python around it.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from queue import Queue

from solver import warm_up
from solver._command.answers import Question
from solver._readers import ReadDeal

_MOST_IN_A_BATCH = 32
_BATCHES_A_WORKER = 16  # Enough that one slow deal seldom leaves the other workers idle.


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def answers(
    question: Question, deals: Iterator[ReadDeal], jobs: int
) -> Generator[list[str], None, None]:
    """A fault in the input is raised after the answers to all the deals before it."""
    if jobs == 1:
        yield from ([question.answer(deal)] for deal in deals)
        return
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, context, _start_worker, (question,)) as pool:
        try:
            pool.submit(int).result()  # Fork now, while this process has one thread.
            yield from _in_order(pool, question, _Reader(deals), jobs)
        except BaseException:
            # A worker inside a kernel would not notice a polite request for a long while.
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise


def _in_order(
    pool: ProcessPoolExecutor, question: Question, reader: "_Reader", jobs: int
) -> Iterator[list[str]]:
    pending: deque[Future[list[str]]] = deque()
    most_pending, submitted = jobs * _BATCHES_A_WORKER, 0
    while pending or not reader.ended:
        # Batches start small, so that a short list still spreads over the workers.
        size = 1 if question.graded else min(_MOST_IN_A_BATCH, 1 + submitted // most_pending)
        if len(pending) < most_pending and (batch := reader.take(size, wait=not pending)):
            pending.append(pool.submit(question.answer_all, batch))
            submitted += 1
        elif pending:
            yield pending.popleft().result()
    if reader.fault:
        raise reader.fault


class _Reader:
    """Reads ahead on its own thread, so that a quiet pipe never holds back an answer."""

    def __init__(self, deals: Iterator[ReadDeal]) -> None:
        self.ended = False
        self.fault: Exception | None = None
        self._ready: Queue[ReadDeal | None] = Queue(16 * _MOST_IN_A_BATCH)
        threading.Thread(target=self._read, args=(deals,), daemon=True).start()

    def take(self, most: int, *, wait: bool) -> list[ReadDeal]:
        batch: list[ReadDeal] = []
        while not self.ended and len(batch) < most and (wait or not self._ready.empty()):
            if deal := self._ready.get():
                batch.append(deal)
            self.ended, wait = deal is None, False
        return batch

    def _read(self, deals: Iterator[ReadDeal]) -> None:
        try:
            for deal in deals:
                self._ready.put(deal)
        except Exception as fault:
            self.fault = fault
        self._ready.put(None)


def _start_worker(question: Question) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    warm_up(question.rules)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
