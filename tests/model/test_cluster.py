"""A real Dask scheduler and workers, on loopback."""

import random
import threading

import pytest

from framekit.model import ingest
from framekit.model.build import build_model

distributed = pytest.importorskip("distributed")


def test_counts_equal_the_local_ones_when_a_worker_is_killed(tmp_path, monkeypatch):
    import psutil

    monkeypatch.setattr(ingest, "_SOURCE_BYTES_PER_TASK", 1)
    rng, text = random.Random(0), "острый нож режет острая игла колет тупой топор рубит и ."
    for number in range(24):
        (tmp_path / f"{number}.txt").write_text(" ".join(rng.choices(text.split(), k=300)), encoding="utf-8")
    texts = sorted(tmp_path.glob("*.txt"))
    local = build_model(texts, tmp_path / "local", language="ru")
    finished, killed = threading.Event(), []
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster:

        def kill_a_busy_worker():
            while not killed and not finished.wait(0.005):
                if len(list(tmp_path.glob(".remote.unfinished/work/*.done"))) >= 3:
                    busy = [worker for worker in list(cluster.scheduler.workers.values()) if worker.processing]
                    for worker in busy[:1]:
                        psutil.Process(worker.pid).kill()
                        killed.append(worker)

        killer = threading.Thread(target=kill_a_busy_worker)
        killer.start()
        try:
            remote = build_model(texts, tmp_path / "remote", language="ru", scheduler=cluster.scheduler_address)
        finally:
            finished.set()
            killer.join()
    assert killed
    assert remote.words == local.words
    assert (remote.counts != local.counts).nnz == 0
    assert (remote.pairs("modifier") != local.pairs("modifier")).nnz == 0


def test_a_bad_address_is_explained(tmp_path):
    (tmp_path / "a.txt").write_text("sharp knife")
    with pytest.raises(ConnectionError, match="No Dask scheduler"):
        build_model(tmp_path / "a.txt", tmp_path / "m", as_is=True, scheduler="nonsense://127.0.0.1:1")
