"""Saving an interview in the format that its file's extension names."""

from pathlib import Path

from framekit import files
from framekit.errors import FramekitError, check_choice
from framekit.files import StrPath
from framekit.speakers.filled_workbook import read_workbook
from framekit.speakers.form import form_html
from framekit.speakers.interview import Interview
from framekit.speakers.workbook import write_workbook


def write_interview(interview: Interview, path: StrPath) -> None:
    """Write a form (.html) or a workbook (.xlsx). Of existing workbooks, only an unfilled one is replaced."""
    suffix = Path(path).suffix.lower()
    check_choice("format for speakers", suffix, (".html", ".xlsx"))
    if suffix == ".html":
        files.write_text(path, form_html(interview))
        return
    if Path(path).is_file() and Path(path).stat().st_size:
        sittings = read_workbook(path)
        if not sittings or any(r.marks or r.texts for one in sittings for r in one.replies):
            raise FramekitError("This workbook holds answers or other data. Give the new one another name.", path=path)
    with files.replacing(path) as scratch:
        write_workbook(interview, scratch, shown_as=path)
