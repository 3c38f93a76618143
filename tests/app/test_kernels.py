"""The cap and the culling, on a made-up kernel manager with a clock that the test moves."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import wraps
from types import SimpleNamespace

import zmq
import zmq.asyncio

from cryptogames.app.kernels import AWAY, AWAY_WHEN_FULL, IDLE, Kernels, KernelStarter


def in_a_loop(test):
    """On a thread of its own, since Playwright keeps a loop running on the main one."""

    @wraps(test)
    def run():
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, test()).result()

    return run


class Server(dict):
    """The running kernels by id, with the few methods of a kernel manager that the app calls."""

    def __init__(self, limit):
        self.now = 1_000_000
        self.started = 0
        self.kernels = Kernels(self, limit, clock=lambda: self.now)

    def start_kernel(self):
        self.started += 1
        self[kernel_id := f"kernel-{self.started}"] = SimpleNamespace(connections=1)
        self.touch(kernel_id)
        return kernel_id

    def get_kernel(self, kernel_id):
        return self[kernel_id]

    def kernel_model(self, kernel_id):
        return vars(self[kernel_id])

    def shutdown_kernel(self, kernel_id):
        del self[kernel_id]

    def touch(self, kernel_id):
        self[kernel_id].last_activity = datetime.fromtimestamp(self.now, UTC)

    async def open_page(self):
        if not (place := await self.kernels.admit()):
            return None
        kernel_id = await KernelStarter(self, place).start_kernel()
        self.kernels.loaded(place)
        return kernel_id

    async def wait(self, seconds):
        self.now += seconds
        await self.kernels.cull()


@in_a_loop
async def test_pages_that_arrive_together_cannot_pass_the_cap():
    server = Server(limit=2)
    places = await asyncio.gather(*(server.kernels.admit() for _ in range(5)))
    assert sum(place is not None for place in places) == 2


@in_a_loop
async def test_leaving_frees_a_place_and_leaving_twice_does_no_harm():
    server = Server(limit=1)
    place = server.kernels.find(await server.open_page())
    assert await server.open_page() is None
    await server.kernels.release(place)
    await server.kernels.release(place)
    assert not server
    assert await server.open_page()


@in_a_loop
async def test_a_busy_kernel_is_culled_once_its_page_has_been_away_too_long():
    server = Server(limit=5)
    kernel = await server.open_page()
    server[kernel].connections = 0
    await server.wait(AWAY)
    assert kernel in server
    server.touch(kernel)
    await server.wait(1)
    assert kernel not in server


@in_a_loop
async def test_a_connected_page_is_culled_only_when_idle():
    server = Server(limit=5)
    used, idle = await server.open_page(), await server.open_page()
    await server.wait(IDLE)
    assert set(server) == {used, idle}
    server.touch(used)
    await server.wait(1)
    assert set(server) == {used}


@in_a_loop
async def test_a_full_server_gives_away_the_place_of_a_page_that_is_gone():
    server = Server(limit=2)
    here, gone = await server.open_page(), await server.open_page()
    server[gone].connections = 0
    assert await server.open_page() is None
    await server.wait(AWAY_WHEN_FULL + 1)
    newcomer = await server.open_page()
    assert set(server) == {here, newcomer}


@in_a_loop
async def test_a_page_that_is_still_loading_keeps_its_place():
    server = Server(limit=1)
    await server.kernels.admit()
    await server.wait(AWAY + 1)
    assert await server.open_page() is None


@in_a_loop
async def test_a_kernel_that_died_frees_its_place():
    server = Server(limit=1)
    del server[await server.open_page()]
    assert await server.open_page()


@in_a_loop
async def test_jupyterlabs_own_kernels_are_neither_counted_nor_culled():
    server = Server(limit=1)
    labs = server.start_kernel()
    assert await server.open_page()
    await server.wait(IDLE + 1)
    assert set(server) == {labs}


@in_a_loop
async def test_a_reply_that_arrives_as_a_widget_is_answered_still_wakes_the_page():
    server = Server(limit=1)
    client = server[await server.open_page()].client_factory()
    with zmq.asyncio.Context() as context, context.socket(zmq.PAIR) as ours:
        ours.bind("inproc://shell")
        with context.socket(zmq.PAIR) as kernel:
            kernel.connect("inproc://shell")
            channel = client.shell_channel_class(ours, client.session)
            reply = asyncio.ensure_future(channel.get_msg())
            await asyncio.sleep(0.01)
            client.session.send(kernel, "execute_reply")
            time.sleep(0.01)  # ZeroMQ looks at its signals at most once a millisecond
            channel.send(client.session.msg("comm_msg"))
            assert (await asyncio.wait_for(reply, 10))["msg_type"] == "execute_reply"
