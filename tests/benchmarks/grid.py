"""The whole grid on one field, as a ratio to building its model. The aim is at most 3.

FRAMEKIT_TEST_DATA=... python tests/benchmarks/grid.py
"""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from framekit.correlation import run_grid
from framekit.model.build import build_model
from framekit.table import read_table


def timed(work, *arguments, **options):
    """Return the result, and CPU seconds: with one worker, everything runs in this process."""
    start = time.process_time()
    return work(*arguments, **options), time.process_time() - start


def main():
    data = Path(os.environ["FRAMEKIT_TEST_DATA"])
    tables = data / "typology" / "mlext"
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        model, build = timed(build_model, data / "corpora" / "ru", Path(folder, "ru"), language="ru", workers=1)
        print(f"build: {build:.0f} s", flush=True)
        for name in ("smooth_direct.tsv", "sharp_microframes.tsv"):
            grid, seconds = timed(run_grid, read_table(tables / name), {"ru": model})
            best = ", ".join(str(grid.rows[0][key]) for key in ("weighting", "dimensions", "compose", "pearson"))
            print(
                f"{name}: {len(grid.rows)} runs, {seconds:.0f} s, {seconds / build:.1f} builds; best: {best}",
                flush=True,
            )


if __name__ == "__main__":
    main()
