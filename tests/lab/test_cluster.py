"""A real scheduler and real worker processes, all on 127.0.0.1."""

import asyncio
import socket
import subprocess
import sys
import threading
import time

import pytest
from distributed import Scheduler
from msgspec import structs

import undercroft
from undercroft.lab import simulate
from undercroft.lab.simulator import cluster

JOB = {"seed": 1, "options": {"profession": "ranger"}, "packs": [{"dungeon": {"boss_room": 6}}]}
WORKER = """
import asyncio, sys
from distributed import Worker

async def work():
    local = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    async with Worker(sys.argv[1], nthreads=1, local_directory=sys.argv[2], **local) as worker:
        await worker.finished()

asyncio.run(work())
"""


@pytest.fixture
def scheduler():
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()

    async def start():
        return await Scheduler(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0")

    running = asyncio.run_coroutine_threadsafe(start(), loop).result(30)
    yield running
    asyncio.run_coroutine_threadsafe(running.close(), loop).result(30)
    loop.call_soon_threadsafe(loop.stop)
    thread.join()


@pytest.fixture
def workers(scheduler, tmp_path):
    command = [sys.executable, "-c", WORKER, scheduler.address, str(tmp_path)]
    processes = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]
    try:
        deadline = time.monotonic() + 60
        while len(scheduler.workers) < 2:
            assert time.monotonic() < deadline, "The workers never joined."
            time.sleep(0.05)
        yield processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    connect = socket.socket.connect

    def checked(self, address):
        assert address[0] == "127.0.0.1", f"A connection to {address}"
        return connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", checked)


def test_a_killed_worker_changes_nothing_and_the_loss_of_all_keeps_what_was_played(
    scheduler, workers, monkeypatch
):
    killed_at = []

    def kill_one(played):
        if not killed_at and all(each.processing for each in scheduler.workers.values()):
            workers[0].kill()
            killed_at.append(played)

    spread = simulate("pocket", 120, scheduler=scheduler.address, progress=kill_one, **JOB)
    assert 0 < killed_at[0] < 120 and len(scheduler.workers) == 1
    assert structs.replace(spread, seconds=0) == structs.replace(
        simulate("pocket", 120, jobs=1, **JOB), seconds=0
    )

    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.1)
    rest = simulate(
        "pocket", 10_000, scheduler=scheduler.address, progress=lambda _: workers[1].kill(), **JOB
    )
    assert 0 < rest.games < 10_000 and "no workers left" in rest.stopped


def test_a_scheduler_with_no_workers(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with pytest.raises(undercroft.UndercroftError, match="has no workers"):
        simulate("pocket", 1, scheduler=scheduler.address)


def test_an_unreachable_scheduler(cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        assert f"No Dask scheduler answers at '{address}'" in cli.refusal(
            "simulate", "pocket", "--scheduler", address
        )


def test_without_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "needs the dask extra" in cli.refusal("simulate", "pocket", "--scheduler", "tcp://127.0.0.1:1")
