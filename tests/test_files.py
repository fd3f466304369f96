import gc
import gzip
import lzma

import pytest

from framekit import read_table
from framekit.errors import FramekitError
from framekit.files import read_text

TEXT = "язык;слово\nрусский;острый нож\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251", "koi8-r"])
def test_encodings_and_line_ends(tmp_path, encoding):
    (tmp_path / "a.csv.GZ").write_bytes(gzip.compress(TEXT.replace("\n", "\r\n").encode(encoding)))
    assert read_text(tmp_path / "a.csv.GZ") == TEXT


def test_a_reader_leaves_the_collector_as_it_was(tmp_path):
    before = gc.get_threshold()
    with pytest.raises(FramekitError):
        read_table(tmp_path / "none.tsv")
    assert gc.get_threshold() == before


def test_utf8_after_a_long_start_in_ascii(tmp_path):
    text = "a sharp knife\n" * 20_000 + TEXT
    (tmp_path / "a.txt").write_bytes(text.encode())
    assert read_text(tmp_path / "a.txt") == text


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt.xz", lzma.compress(TEXT.encode())[:-20], "cut short"),
        ("a.txt.bz2", TEXT.encode(), "damaged"),
        ("a.txt", (TEXT * 9000).encode() + TEXT.encode("cp1251"), "line 18001.*--encoding"),
        ("a.txt", bytes(range(256)) * 9, "not a text file"),
    ],
    ids=["cut xz", "false bz2", "two encodings", "binary"],
)
def test_broken_files_are_explained(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(FramekitError, match=message):
        read_text(tmp_path / name)
