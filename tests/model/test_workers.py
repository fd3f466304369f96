import subprocess
import sys

import psutil

from framekit.model.workers import start_workers
from framekit.progress import log

PARENT = """
import os, sys
from framekit.model.workers import start_workers
with start_workers(2) as workers:
    print(*workers.map(lambda _: os.getpid(), [0, 1], ""), flush=True)
    sys.stdin.read()
"""


def test_workers_end_when_their_build_is_killed():
    with subprocess.Popen([sys.executable, "-c", PARENT], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline()
        workers = psutil.Process(parent.pid).children()
        parent.kill()
        parent.wait()
        # The pipe closes only when every process that inherited it has gone.
        parent.communicate(timeout=60)
    assert len(workers) >= 2


def test_results_keep_their_order_and_warnings_come_back(caplog):
    def task(number):
        log.warning("task %d", number)
        return number**2

    with start_workers(2) as workers:
        assert list(workers.map(task, range(9), "")) == [number**2 for number in range(9)]
    assert caplog.messages == [f"task {number}" for number in range(9)]
