"""Keeping a command from writing over its own input."""

from collections.abc import Iterator
from functools import wraps
from pathlib import Path
from typing import Any

import click

from framekit.cli._shared import EXISTING, PATH


def protect_inputs(command: click.Command) -> None:
    """Make a command refuse to run if one of its outputs (a ``PATH``) is one of its inputs (an ``EXISTING``)."""
    run = command.callback
    assert run is not None

    @wraps(run)
    def checked(**values: Any) -> Any:
        def paths(kind: click.Path) -> list[Path]:
            options = (option for option in command.params if kind in getattr(option.type, "types", [option.type]))
            return [path for option in options for path in _flat(values[str(option.name)])]

        for output in paths(PATH):
            if output.exists() and any(map(output.samefile, paths(EXISTING))):
                raise click.UsageError(f"{output} is an input, and would be overwritten. Give the result another name.")
        return run(**values)

    command.callback = checked


def _flat(value: object) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _flat(part)
