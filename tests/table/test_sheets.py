import gzip
import random
import re
from datetime import datetime
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import MAC_EPOCH

from framekit.errors import FramekitError
from framekit.table import sheets
from framekit.table.sheets import read_records, read_sheets, write_rows
from framekit.text import clean

WORDS = ["NA", "null", "-ся", "=1+1", "+, G", "@x", "'=a", "'tis", "-", "-1", 'a "b"', "a;b", "#N/A", "007", "尖 jiān"]


def cells(path):
    return [row.cells for row in read_sheets(path)[0].rows]


@pytest.mark.parametrize("suffix", sheets.FORMATS)
def test_text_reads_back_unchanged(tmp_path, suffix):
    write_rows(tmp_path / f"t{suffix}", ["word", "n"], [[word, -0.5] for word in WORDS])
    assert cells(tmp_path / f"t{suffix}")[1:] == [[word, "-0.5"] for word in WORDS]


@given(st.lists(st.lists(st.text("a'\"=+-1,;| \t", max_size=5), min_size=2, max_size=2), max_size=4))
def test_any_text_reads_back(tmp_path_factory, rows):
    for suffix in (".csv", ".tsv"):
        path = tmp_path_factory.getbasetemp() / f"any{suffix}"
        write_rows(path, ["a", "b"], rows)
        assert cells(path)[1:] == [list(map(clean, row)) for row in rows if any(map(clean, row))]


def test_formulas_stay_text(tmp_path):
    for suffix in (".csv", ".xlsx"):
        write_rows(tmp_path / f"t{suffix}", ["word"], [["=1+1"]])
    assert (tmp_path / "t.csv").read_bytes() == b"\xef\xbb\xbfword\r\n'=1+1\r\n"
    assert openpyxl.load_workbook(tmp_path / "t.xlsx").active["A2"].data_type == "s"


def test_a_russian_spreadsheet_export(tmp_path):
    text = "Моя таблица, 2019;;;\r\n;;;\r\n;Noun;Score;Count\r\n;нож, меч ;0,5;1 200\r\n;острая игла;2;1,200\r\n"
    (tmp_path / "t.csv.gz").write_bytes(gzip.compress(text.encode("cp1251")))
    records = read_records(tmp_path / "t.csv.gz", ["noun", "score"])
    assert [(r.line, r["noun"], r.number("score"), r.integer("count")) for r in records] == [
        (4, "нож, меч", 0.5, 1200),
        (5, "острая игла", 2, 1200),
    ]


def test_merged_cells_on_a_later_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["notes"])
    sheet = book.create_sheet("data")
    for row in (["language", "lexeme"], ["French", "aigu"], [None, "pointu"]):
        sheet.append(row)
    sheet.merge_cells("A2:A3")
    book.save(tmp_path / "t.xlsx")
    assert [record["language"] for record in read_records(tmp_path / "t.xlsx", ["Lexeme"])] == ["French"] * 2


@pytest.mark.parametrize("way", ["usual", "from 1904", "dates as text"])
def test_each_kind_of_cell_is_read_as_it_is_shown(tmp_path, way):
    book = openpyxl.Workbook(iso_dates=way == "dates as text")
    book.epoch = MAC_EPOCH if way == "from 1904" else book.epoch
    book.active.sheet_state = "hidden"
    book.active.append(["aside"])
    book.active = sheet = book.create_sheet("data")
    runs = CellRichText("ост", TextBlock(InlineFont(b=True), "рый"))
    sheet.append([runs, "a < b", 1, 2.0, 0.25, True, datetime(2020, 3, 1), datetime(2020, 3, 1, 9, 30), "#N/A"])
    sheet["E1"].number_format = "0.00"
    sheet["AB3"] = "far"
    book.save(tmp_path / "t.xlsx")
    data, hidden = read_sheets(tmp_path / "t.xlsx")
    shown = ["острый", "a < b", "1", "2", "0.25", "True", "2020-03-01", "2020-03-01 09:30:00", "#N/A", ""]
    assert data.rows == [(1, shown), (3, [""] * 9 + ["far"])]
    assert (data.columns[-1], hidden.rows[0].cells) == (27, ["aside"])


def test_a_workbook_may_leave_out_the_places_of_its_cells(tmp_path):
    write_rows(tmp_path / "t.xlsx", ["a"], [])
    rows = (
        '<sheetData><row><c t="inlineStr"><is><t>a</t><rPh><t>guide</t></rPh></is></c><c><v>1</v></c><c><v>2</v></c>'
        '</row><row><c t="e"><f>-ся</f><v>#NAME?</v></c><c/><c t="str"><f>A1</f><v>a</v></c></row></sheetData>'
    )
    with ZipFile(tmp_path / "t.xlsx") as given, ZipFile(tmp_path / "u.xlsx", "w") as changed:
        for name in given.namelist():
            changed.writestr(name, re.sub("<sheetData>.*</sheetData>", rows, given.read(name).decode()))
    assert cells(tmp_path / "u.xlsx") == [["a", "1", "2"], ["-ся", "", "a"]]


@pytest.mark.parametrize("block", [7, 100, 1 << 18])
def test_plain_cells_read_as_the_parser_reads_them(tmp_path, monkeypatch, block):
    chance = random.Random(block)
    rows = [chance.choices([None, None, "a", "b < c", "=d", 1, -2.5, 1e-7], k=chance.randrange(30)) for _ in range(40)]
    write_rows(tmp_path / "t.xlsx", ["head"], rows)
    shown = [[str(cell or "") for cell in row] for row in openpyxl.load_workbook(tmp_path / "t.xlsx").active.values]
    monkeypatch.setattr("framekit.table._workbook._BLOCK", block)

    def respelt(found):
        # Only the parser takes a cell with two spaces.
        return chance.choice([found[0]] * 9 + ["<c  r="])

    with ZipFile(tmp_path / "t.xlsx") as given, ZipFile(tmp_path / "u.xlsx", "w") as changed:
        for name in given.namelist():
            changed.writestr(name, re.sub("<c r=", respelt, given.read(name).decode()))
    (plain,), (mixed,) = read_sheets(tmp_path / "t.xlsx"), read_sheets(tmp_path / "u.xlsx")
    assert plain == mixed
    assert [row.cells for row in plain.rows] == [[row[at] for at in plain.columns] for row in shown if any(row)]


def test_a_stray_quotation_mark_in_tsv_is_a_character(tmp_path):
    (tmp_path / "t.tsv").write_text('a\tb\n"x\t1\ny\t2\n')
    assert cells(tmp_path / "t.tsv") == [["a", "b"], ['"x', "1"], ["y", "2"]]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.csv", 'a,b\n"x,1\ny,2\n', "line 2: A quotation mark"),
        ("t.csv", "a,c\n1,2\n", "No column is named b"),
        ("t.csv", "a,b,B\n1,2,3\n", "Two columns"),
        ("t.xlsx", "a,b\n", "not XLSX"),
        ("t.csv", "a,b\n" * 30, "limit"),
    ],
)
def test_refusals(tmp_path, monkeypatch, name, text, message):
    monkeypatch.setattr(sheets, "MAX_CELLS", 40)
    (tmp_path / name).write_text(text)
    with pytest.raises(FramekitError, match=message):
        read_records(tmp_path / name, ["a", "b"])


def test_a_csv_file_saved_as_a_workbook_loses_its_apostrophes(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["'-ся", "'=1+1", "'tis"])
    book.save(tmp_path / "t.xlsx")
    assert cells(tmp_path / "t.xlsx") == [["-ся", "=1+1", "'tis"]]


def test_too_many_lines_are_refused_before_they_are_split(tmp_path):
    (tmp_path / "t.csv").write_text("a\n" * (sheets.MAX_LINES + 1))
    with pytest.raises(FramekitError, match="2,000,000 lines"):
        read_sheets(tmp_path / "t.csv")
