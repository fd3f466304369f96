import gzip

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from framekit.errors import FramekitError
from framekit.space import formats
from framekit.space.formats import read_vectors, write_vectors
from framekit.space.labels import Labels
from framekit.space.space import Space

WORDS, ROWS = ("острый", "нож", "top 10"), [[0.5, -1.25], [2.0, 0.25], [1.5, 3.0]]
BODY = "острый 0.5 -1.25\nнож 2 2.5e-1\ntop 10 1.5 3\n"


def read(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    space = read_vectors(folder / name)
    return tuple(space.words), space.take(range(len(space.words))).tolist()


def binary(end=b"\n"):
    words = ("острый", "нож", "top_10")
    return b"3 2\n" + b"".join(
        w.encode() + b" " + np.array(r, "<f4").tobytes() + end for w, r in zip(words, ROWS, strict=True)
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.vec", "3 2\n" + BODY),
        ("a.txt", BODY),
        ("a.vec", "\ufeff3 2\r\n\r\n" + BODY.replace("\n", " \r\n")),
        ("a.vec", BODY.replace("\nнож", "\n\ufeffнож").rstrip()),
        ("a.vec", BODY.replace(".", ",")),
        ("a.vec", BODY.replace("острый", "о\u0301стрыи\u0306")),
        ("a.vec", BODY.encode("utf-16")),
        ("a.vec", BODY.encode("cp1251")),
        ("a.vec", BODY.encode() + b"cut\xd0 1 2\n"),
        ("a.vec.gz", gzip.compress(BODY.encode(), mtime=0)),
        ("a.dm", "острый\t0,5\t-1,25\nнож\t2\t0,25\ntop 10\t1,5\t3\n".encode("utf-16")),
        ("a.sm", "острый a 0.5\nострый b -1,25\nнож b 0.25\nнож a 1\nнож a 1\ntop 10\ta\t1.5\ntop 10\tb\t3\n"),
    ],
    ids=range(12),
)
def test_files_as_they_come(tmp_path, name, content):
    assert read(tmp_path, name, content) == (WORDS, ROWS)


@pytest.mark.parametrize("end", [b"\n", b""])
def test_word2vecs_binary_format(tmp_path, end):
    assert read(tmp_path, "a.bin", binary(end)) == (("острый", "нож", "top_10"), ROWS)


def test_rows_across_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "_BLOCK_CHARACTERS", 40)
    assert read(tmp_path, "a.vec", "60 2\n" + BODY * 20) == (WORDS * 20, ROWS * 20)
    assert read(tmp_path, "a.bin", binary())[1] == ROWS
    with pytest.raises(FramekitError, match="line 61"):
        read(tmp_path, "a.vec", BODY * 20 + "short 1\n")


def test_a_few_cut_words_among_many(tmp_path):
    words, _ = read(tmp_path, "a.vec", (b"\xd0\xbd\xd0 1 2\n" + BODY.encode() * 40) * 5)
    assert words == WORDS * 200


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.vec", "", "no vectors"),
        ("a.vec", "5 2\n", "no vectors"),
        ("a.vec", "just words\n", "line 1: Expected a word and then its numbers"),
        ("a.vec", "2 2\na 1 2\nb 1\n", "line 3: Expected 2 numbers after the word, not 1"),
        ("a.vec", "2 2\na 1 2\nb 0.5 1 2\n", "line 3: Expected 2 numbers after the word, not 3"),
        ("a.vec", "2 2\na 1 2\nb 1 nan\n", "line 3: 'nan' is not a finite number"),
        ("a.vec", binary(), "not a text file"),
        ("a.bin", binary()[:-4], "cut short"),
        ("a.bin", b"\xba\x16\x4f\x2f\x0c\0\0\0", "Of fastText, give the .vec"),
        ("a.sm", "a b\n", "line 1: Expected a row, a column and a value"),
    ],
    ids=range(10),
)
def test_mistakes_name_their_place(tmp_path, name, content, message):
    with pytest.raises(FramekitError, match=message):
        read(tmp_path, name, content)


@given(
    arrays(np.float32, (3, 4), elements=st.floats(-1e6, 1e6, width=32).filter(bool)),
    st.sampled_from(["vec", "txt", "dm", "sm"]),
)
def test_round_trips_are_exact(tmp_path_factory, rows, extension):
    path = tmp_path_factory.mktemp("vectors") / f"a.{extension}"
    write_vectors(Space(Labels(["NA", "-ся", "2"]), rows), path)
    space = read_vectors(path)
    assert space.words == ("NA", "-ся", "2") and space.take(range(3)).tolist() == rows.tolist()


@given(st.text("a1., \t\n-e", max_size=30), st.sampled_from(["vec", "dm", "sm", "bin"]))
def test_any_text_gives_vectors_or_a_message(tmp_path_factory, text, extension):
    try:
        words, rows = read(tmp_path_factory.mktemp("vectors"), f"a.{extension}", text)
    except FramekitError as error:
        assert f"a.{extension}" in str(error)
    else:
        assert len(words) == len(rows) and np.isfinite(rows).all()


@pytest.mark.parametrize("encoding", ["utf-16", "cp1251", "koi8-r"])
def test_other_encodings(tmp_path, encoding):
    assert read(tmp_path, "a.vec", BODY.encode(encoding)) == (WORDS, ROWS)


def test_an_impossible_header(tmp_path):
    with pytest.raises(FramekitError, match="line 1: No vector has 99,999,999,999 numbers"):
        read(tmp_path, "a.vec", "3 99999999999\n" + BODY)


@pytest.mark.parametrize(
    "labels",
    [
        "knife_NOUN fall::off_VERB knife_VERB",
        "knife|NOUN fall_off|VERB knife|VERB",
        "/c/en/knife /c/en/fall_off /c/en/knife/v",
        "knife-n fall_off-v knife-v",
    ],
)
def test_other_tools_marks_are_no_part_of_a_word(tmp_path, labels):
    (path := tmp_path / "a.vec").write_text("".join(f"{label} 1 2\n" for label in labels.split()))
    words = read_vectors(path).words
    assert words == ("knife", "fall off", labels.split()[2])
    assert [words.find(label) for label in labels.split()] == [0, 1, 2]


def test_a_few_words_that_look_marked_stay(tmp_path):
    (path := tmp_path / "a.vec").write_text("plan 1\nplan-a 2\nsharp_knife 3\n")
    assert read_vectors(path).words == ("plan", "plan-a", "sharp_knife")


def test_one_language_is_taken_from_several(tmp_path):
    (path := tmp_path / "a.txt").write_text("/c/de/arm 1 0\n/c/en/arm 0 1\n")
    assert read_vectors(path, language="English").vectors.tolist() == [[0, 1]]
    for language, message in ((None, "several languages"), ("fr", "no words")):
        with pytest.raises(FramekitError, match=message):
            read_vectors(path, language=language)


def test_a_word_with_a_space_is_exported_as_one_field(tmp_path):
    (tmp_path / "a.dm").write_text("fall off\t1\t2\nfall\t3\t4\n")
    write_vectors(read_vectors(tmp_path / "a.dm"), path := tmp_path / "a.vec")
    assert path.read_text() == "2 2\nfall_off 1 2\nfall 3 4\n"
    assert read_vectors(path).words.find("fall off") == 0
    assert pytest.importorskip("gensim.models").KeyedVectors.load_word2vec_format(path)["fall_off"].tolist() == [1, 2]
