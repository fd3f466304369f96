"""The ``framekit`` command. Each name in ``STEPS`` is a module here, whose ``command`` is that subcommand.

Command modules import the library inside their function, so that ``--help`` stays quick.
"""

import atexit
import gc
import importlib
import io
import logging
import os
import sys
from typing import Any

import click

from framekit.cli._files import guard_files
from framekit.errors import FramekitError
from framekit.progress import log

STEPS = {
    "Start here": ("demo", "open", "init", "study", "bundle"),
    "Get a corpus, and make its model": ("fetch", "build", "learn", "starter", "export"),
    "Look at words": ("collocates", "concordance", "neighbours", "suggest"),
    "Draft, translate and fill a questionnaire": ("questionnaire", "evaluate", "translate", "fill"),
    "Ask speakers": ("gaps", "ask", "answers"),
    "See what a table shows": ("table", "map", "lattice", "systems", "frames"),
    "Link to Glottolog and Concepticon": ("languages", "concepts", "world"),
    "Compare meanings by their vectors": ("correlate", "grid", "align", "affinity"),
}
_NAMES = [name for names in STEPS.values() for name in names]


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # On Windows a pipe would have the letters of one alphabet only.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="surrogateescape")
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _NAMES

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        click.Command.format_options(self, ctx, formatter)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(len(name) for name in _NAMES)
        for step, names in STEPS.items():
            with formatter.section(step):
                formatter.write_dl(
                    [
                        (name.ljust(width), command.get_short_help_str(limit=sys.maxsize))
                        for name in names
                        if (command := self.get_command(ctx, name))
                    ]
                )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands and cmd_name in _NAMES:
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


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 100},
    epilog="Each command explains itself, with examples: framekit map --help",
)
@click.version_option(package_name="framekit")
@click.option("-q", "--quiet", is_flag=True, help="Show notes and errors, but not the steps.")
def main(quiet: bool) -> None:
    """Lexical typology: from a corpus to a questionnaire, a filled table and a semantic map.

    A study runs all the steps for you, so the first five commands may be all that you need.
    """
    # Imports and tables make many objects that are never garbage; looking through them less often, and not at all on
    # the way out, saves a tenth.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # OpenBLAS's idle threads spin for 2²⁸ cycles, a tenth of a second each, and first do so when NumPy is imported.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
    log.handlers = [_Notices()]
    log.setLevel(logging.WARNING if quiet else logging.INFO)
