import shutil
import subprocess

import pytest

from framekit.paper.compiling import compile_tex


@pytest.fixture
def printed():
    """Compile a LaTeX file, and return the text of its pages."""
    if not (shutil.which("xelatex") and shutil.which("pdftotext")):
        pytest.skip("XeLaTeX and pdftotext are needed")

    def text_of(source, *options):
        pdf = source.read_bytes() if source.suffix == ".pdf" else compile_tex(source)
        return subprocess.run(["pdftotext", *options, "-", "-"], input=pdf, capture_output=True).stdout.decode()

    return text_of
