"""The editions' short cuts, against the general writer and reader of sheets."""

import random
import re

import pytest

from framekit.decisions.layouts import TABLE
from framekit.study.editions import Press, copy_edition, edition_rows, spelt
from framekit.table.sheets import write_rows
from framekit.table.stamps import stamped, write_stamped

COLUMNS = ["language", "lexeme", "context", "answer", "score", "Mine"]
#: Several of these are how another of them is written.
TEXTS = [
    "",
    "a",
    "é",
    "e\u0301",
    " a",
    "a  b",
    "a b",
    "l'eau",
    "=a",
    "'=a",
    "''=a",
    '"a"',
    '"""a"""',
    "1",
    "1.0",
    "-ся",
]


def some_rows(chance):
    return [
        {name: chance.choice(TEXTS) if name == "Mine" or chance.random() < 0.15 else f"x{at}" for name in COLUMNS}
        for at in chance.choices(range(3), k=60)
    ]


def edition(home, rows, last=None, press=None):
    return home / f"{(press or Press()).write(home, rows, spelt(rows), TABLE.layout, salt='s', last=last)}.tsv"


def without_edition(path):
    return re.sub(rb"s1:\w+:", b"", path.read_bytes())


@pytest.mark.parametrize("seed", range(10))
def test_an_edition_is_the_same_whatever_was_written_before(tmp_path, seed):
    chance, press = random.Random(seed), Press()
    last, rows = edition(tmp_path, some_rows(chance), press=press), some_rows(chance)
    write_stamped(tmp_path / "plain.tsv", stamped(rows, TABLE.layout))
    assert without_edition(edition(tmp_path, rows, last)) == without_edition(tmp_path / "plain.tsv")
    assert without_edition(edition(tmp_path, rows, press=press)) == without_edition(tmp_path / "plain.tsv")


@pytest.mark.parametrize("seed", range(10))
def test_an_edition_reads_the_same_whatever_was_saved_from_it(tmp_path, seed):
    chance = random.Random(seed)
    written = TABLE.read(path := edition(tmp_path, some_rows(chance)))
    # A spreadsheet shows an edition's guards and quotation marks as text, and may save them so.
    header, *lines = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    order = chance.sample(range(len(header)), len(header) - seed // 8) if seed % 2 else range(len(header))
    write_rows(tmp_path / "saved.csv", [header[at] for at in order], ([line[at] for at in order] for line in lines))
    raw = [{header[at].lower(): line[at] for at in order} for line in lines]
    saved = TABLE.read(tmp_path / "saved.csv") if len(order) == len(header) else raw
    assert edition_rows(path, like=saved) == edition_rows(path) == written
    last = {row["context"]: row for row in written}
    assert {row["context"]: row for row in edition_rows(path, last_by="context")}.keys() == last.keys()


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx"])
def test_a_copy_has_the_changed_rows_under_their_stamps(tmp_path, suffix):
    rows = some_rows(random.Random(0))
    written = TABLE.read(path := edition(tmp_path, rows))
    copy_edition(path, rows, copy := tmp_path / f"copy{suffix}", {3: rows[3] | {"Mine": '="S1"'}})
    assert TABLE.read(copy) == [*written[:3], written[3] | {"mine": '="S1"'}, *written[4:]]


def test_a_sheet_may_have_no_rows(tmp_path):
    assert edition_rows(edition(tmp_path, [])) == []
