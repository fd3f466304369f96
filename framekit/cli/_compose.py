"""The composition options that `correlate` and `questionnaire` share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from framekit.cli._shared import EXISTING

observed_option = click.option(
    "--observed", type=EXISTING, help="Counts or vectors of observed phrases (.dm), in place of the model's corpus."
)
hold_out_option = click.option("--hold-out", is_flag=True, help="Do not train on the phrases that are composed.")


def compose_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add ``compose`` (None if not given), ``observed`` (a path; see :func:`read_observed`) and ``hold_out``."""
    names = (
        "blend, additive, weighted-additive, multiplicative, dilation, full-additive, lexical-function, plf, "
        "plf-gupta or observed"
    )
    compose = click.option("--compose", metavar="NAME", help=f"How phrases get vectors: {names}.  [default: by preset]")
    return compose(observed_option(hold_out_option(command)))


def read_observed(path: Path | None) -> Any:
    """Return the file's rows as a Space, or None if there is no file."""
    from framekit.space.formats import read_vectors

    return read_vectors(path) if path else None
