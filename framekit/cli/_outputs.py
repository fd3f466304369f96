"""Keeping a command from writing over its own input."""

import click

from framekit.cli._shared import EXISTING, PATH


def protect_inputs() -> None:
    """Refuse to go on if an output of the running command (a ``PATH``) is one of its inputs (an ``EXISTING``)."""
    context = click.get_current_context()

    def paths(kind: click.Path) -> list:
        values = (context.params[str(option.name)] for option in context.command.params if option.type is kind)
        return [path for value in values for path in (value if isinstance(value, tuple) else [value]) if path]

    for output in paths(PATH):
        if output.exists() and any(map(output.samefile, paths(EXISTING))):
            raise click.UsageError(f"{output} is an input, and would be overwritten. Give the result another name.")
