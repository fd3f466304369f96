"""Running XeLaTeX, and saying in one sentence what it lacks."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from framekit.errors import FramekitError
from framekit.progress import log
from framekit.table.typeset.latex import NO_FONT

_SECONDS = 300
_BIBLIOGRAPHY = re.compile(rb"\\bibliographystyle(\{\w+\})\s*\\bibliography(\{\w+\})")


def compile_tex(source: Path) -> bytes:
    """Return the PDF of a LaTeX file. Nothing is left beside it."""
    if not shutil.which("xelatex"):
        raise FramekitError("XeLaTeX is not installed. Install TeX Live or MiKTeX, or compile the files on Overleaf.")
    settings = os.environ | {"BIBINPUTS": str(source.parent.resolve()), "max_print_line": "999"}
    with tempfile.TemporaryDirectory() as scratch:

        def run(*command: str, folder: Path | str = source.parent) -> subprocess.CompletedProcess[bytes]:
            try:
                return subprocess.run(
                    command, cwd=folder, env=settings, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS
                )
            except subprocess.TimeoutExpired as error:
                raise FramekitError(f"{command[0]} did not finish in {_SECONDS} seconds.") from error

        if (named := _BIBLIOGRAPHY.search(source.read_bytes())) and shutil.which("bibtex"):
            # All that it lists is cited, and in that order, which LaTeX would take two more runs to find out.
            aux, listed = Path(scratch, "paper.aux"), Path(scratch, "paper.bbl")
            aux.write_bytes(b"\\citation{*}\n\\bibstyle%s\n\\bibdata%s\n" % named.groups())
            run("bibtex", "paper", folder=scratch)
            keys = re.findall(rb"\\bibitem(\{.*?\})", listed.read_bytes()) if listed.exists() else []
            aux.write_bytes(b"".join(b"\\bibcite%s{%d}\n" % (key, at) for at, key in enumerate(keys, 1)))
        options = ("-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "-jobname=paper")
        done = run("xelatex", *options, f"-output-directory={scratch}", f"./{source.name}")
        said = done.stdout.decode(errors="replace")
        if done.returncode:
            raise FramekitError(_cause(said))
        if lost := list(dict.fromkeys(re.findall(r"Missing character: There is no (\S+)", said))):
            log.warning(f"The PDF lacks {' '.join(lost[:10])}. Name a font that has them in the LaTeX preamble.")
        return Path(scratch, "paper.pdf").read_bytes()


def _cause(said: str) -> str:
    if package := re.search(r"File `(\S+)\.(?:sty|cls)' not found", said):
        return f"LaTeX lacks the package {package[1]}. Install it with your TeX system's package manager."
    first = next(iter(re.findall(r"^! (.*)", said, re.MULTILINE)), "It gave no reason.")
    return first if first.startswith(NO_FONT) else f"XeLaTeX stopped: {first}"
