"""Notices and progress bars, both on standard error."""

import logging
import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

#: ``log.info`` tells what is being done, ``log.warning`` what the user should know. The command line shows both.
log = logging.getLogger("framekit")


def track(items: Iterable[T], label: str, *, total: int | None = None) -> Iterable[T]:
    """Show a bar on a terminal once iterating has taken half a second."""
    if not (sys.stderr and sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, desc=label, total=total, leave=False, delay=0.5)
