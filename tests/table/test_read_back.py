"""Whatever is written as a sheet reads back."""

import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framekit.errors import FramekitError
from framekit.table import sheets
from framekit.table.sheets import read_records, write_rows
from framekit.text import tidy

cells = st.text("aя \t\n\r,;|\"'=-", max_size=8)


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".txt"])
@settings(max_examples=80)
@given(rows=st.integers(1, 3).flatmap(lambda n: st.lists(st.lists(cells, min_size=n, max_size=n), min_size=1)))
def test_any_text_reads_back(tmp_path_factory, suffix, rows):
    path, header = tmp_path_factory.getbasetemp() / f"back{suffix}", ["x", "y", "z"][: len(rows[0])]
    write_rows(path, header, rows)
    expected = [row for row in ([tidy(cell) for cell in row] for row in rows) if any(row)]
    assert [list(record.values()) for record in read_records(path, header)] == expected


@pytest.mark.parametrize("suffix", [".tsv", ".xlsx"])
@pytest.mark.parametrize(("limit", "value"), [("MAX_LINES", 50), ("MAX_CELLS", 150), ("MAX_BYTES", 30_000)])
def test_what_could_not_be_read_is_not_written(tmp_path, monkeypatch, suffix, limit, value):
    monkeypatch.setattr(sheets, limit, value)
    write_rows(path := tmp_path / f"a{suffix}", ["x", "y"], [[1, 2]])
    with pytest.raises(FramekitError, match="could not be read again"):
        write_rows(path, ["x", "y"], [[number, f"{number}" * 400] for number in range(100)])
    assert read_records(path, ["x"]) == [{"x": "1", "y": "2"}]


@pytest.mark.parametrize(("suffix", "length"), [(".csv", 140_000), (".xlsx", 40_000)])
def test_a_long_cell_is_not_cut(tmp_path, suffix, length):
    with pytest.raises(FramekitError, match="cell"):
        write_rows(tmp_path / f"a{suffix}", ["x"], [["a" * length]])


@pytest.mark.parametrize(("suffix", "marked"), [(".csv", True), (".txt", True), (".tsv", False)])
def test_excels_formats_are_marked_as_utf8(tmp_path, suffix, marked):
    write_rows(path := tmp_path / f"a{suffix}", ["x"], [["острый"]])
    assert path.read_bytes().startswith(codecs.BOM_UTF8) == marked
