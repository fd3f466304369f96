"""Timing whole processes, with all that they start."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

FRAMEKIT = [sys.executable, "-m", "framekit", "-q"]
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


class Cost(NamedTuple):
    wall: float
    cpu: float
    gigabytes: float

    def then(self, other):
        return Cost(self.wall + other.wall, self.cpu + other.cpu, max(self.gigabytes, other.gigabytes))

    def __str__(self):
        return f"{self.wall:7.2f} s wall {self.cpu:7.2f} s CPU {self.gigabytes:5.2f} GB"


def measure(command, *, one_core=False, repeats=1, before=None):
    """Return the run with the median wall time. Memory is the peak sum of the resident sizes of all its processes."""
    costs = []
    for _ in range(repeats):
        if before:
            before()
        costs.append(_run([str(part) for part in command], one_core))
    return sorted(costs)[len(costs) // 2]


def _run(command, one_core):
    spent, peak = {}, 0
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = psutil.Popen(
            command, stdout=output, stderr=output, env=os.environ | (_ONE_THREAD if one_core else {})
        )
        if one_core and hasattr(process, "cpu_affinity"):
            process.cpu_affinity(process.cpu_affinity()[:1])
        while process.poll() is None:
            resident = 0
            with suppress(psutil.Error):
                for member in [process, *process.children(recursive=True)]:
                    resident += member.memory_info().rss
                    spent[member.pid] = sum(member.cpu_times()[:2])
            peak = max(peak, resident)
            time.sleep(min(0.1, 0.002 + (time.perf_counter() - start) / 100))
        wall = time.perf_counter() - start
        if process.returncode:
            output.seek(0)
            raise subprocess.SubprocessError(f"{' '.join(command)} failed:\n{output.read().decode()[-2000:]}")
    return Cost(wall, sum(spent.values()), peak / 1e9)
