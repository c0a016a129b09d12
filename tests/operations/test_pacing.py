import asyncio
from unittest.mock import Mock

from operations.processes import pacing


async def write_to_a_full_socket(pacer):
    request = Mock(finished=False)

    async def write():
        async with pacer.writing(request):
            if request.registerProducer.called:
                request.registerProducer.call_args.args[0].pauseProducing()

    task = asyncio.create_task(write())
    await asyncio.sleep(0)
    return request, task


async def test_a_few_answers_wait_for_their_readers_and_no_more():
    pacer = pacing.Pacer()
    slow = [await write_to_a_full_socket(pacer) for _ in range(pacing.MOST_WAITING)]
    _, extra = await write_to_a_full_socket(pacer)
    assert extra.done()
    for request, task in slow:
        assert not task.done()
        request.registerProducer.call_args.args[0].resumeProducing()
        await task
        request.unregisterProducer.assert_called_once()


async def test_a_client_that_stops_reading_is_cut_off(monkeypatch):
    monkeypatch.setattr(pacing, "STALLED_SECONDS", 0)
    request, task = await write_to_a_full_socket(pacing.Pacer())
    await task
    request.transport.abortConnection.assert_called_once()
