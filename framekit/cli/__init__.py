"""The ``framekit`` command. Each module here that defines ``command`` is a subcommand of the same name.

Command modules import the library inside their function, so that ``--help`` stays quick.
"""

import atexit
import gc
import importlib
import io
import logging
import os
import pkgutil
import sys
from typing import Any

import click

from framekit.cli._files import guard_files
from framekit.errors import FramekitError
from framekit.progress import log


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands and cmd_name in self.list_commands(ctx):
            self.commands[cmd_name] = importlib.import_module(f"{__name__}.{cmd_name}").command
            guard_files(cmd_name, self.commands[cmd_name])
        return self.commands.get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FramekitError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}") from error


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(("Note: " if record.levelno >= logging.WARNING else "") + record.getMessage(), err=True)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="framekit")
@click.option("-q", "--quiet", is_flag=True, help="Show notes and errors, but not the steps.")
def main(quiet: bool) -> None:
    """Lexical typology: from a corpus to a questionnaire, a filled table and a semantic map."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    # Imports and tables make many objects that are never garbage; looking through them less often, and not at all on
    # the way out, saves a tenth.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # With an allocator of its own, Arrow holds on to memory that NumPy could have used next.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    log.handlers = [_Notices()]
    log.setLevel(logging.WARNING if quiet else logging.INFO)
