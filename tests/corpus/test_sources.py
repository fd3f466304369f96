import bz2
import gzip
import io
import lzma
import tarfile
import zipfile

import pytest

from framekit.corpus.readers import blocks, detect_format
from framekit.corpus.sources import find_sources
from framekit.errors import FramekitError

TEXT = "1\tОстрая игла уколола палец.\n2\tСтарое дерево качается.\n"


def texts(*paths, **options):
    return ["".join(text for text, _ in blocks.cut_text(s, ["\n"])) for s in find_sources(paths, **options)]


def make_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def make_tar(path, members):
    with tarfile.open(path, "w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content.encode())
            archive.addfile(member, io.BytesIO(content.encode()))
    return path


def test_a_folder_gives_each_text_once_and_names_the_rest(tmp_path, caplog):
    for extension, module in {"gz": gzip, "bz2": bz2, "xz": lzma}.items():
        (tmp_path / f"мой текст.txt.{extension}").write_bytes(module.compress(TEXT.encode()))
    for name in ("last-words.txt", "README.txt", ".hidden.txt", "scan.pdf", "rus_news_2020_10K-words.txt"):
        (tmp_path / name).write_text(TEXT, encoding="utf-8")
    make_zip(tmp_path / "book.fb2.zip", {"book.fb2": TEXT.encode("cp1251"), "__MACOSX/._book.fb2": "x"})
    assert texts(tmp_path, tmp_path / "last-words.txt") == [TEXT] * 5
    assert "README.txt, rus_news_2020_10K-words.txt, scan.pdf" in caplog.text


def test_paths_in_an_archive_are_only_names(tmp_path):
    (tmp_path / "a.txt").write_text("outside")
    (tmp_path / "inner").mkdir()
    assert texts(make_zip(tmp_path / "inner" / "a.zip", {"../a.txt": "inside"})) == ["inside"]
    assert (tmp_path / "a.txt").read_text() == "outside"


@pytest.mark.parametrize("name", ["rus_news_2020_10K.tar.gz", "news.tgz"])
def test_a_leipzig_download(tmp_path, name):
    make_tar(tmp_path / name, {"n/rus_news_2020_10K-words.txt": "1\tи\t9\n", "n/rus_news_2020_10K-sentences.txt": TEXT})
    assert texts(tmp_path) == [TEXT]
    assert detect_format(find_sources([tmp_path])[0]) == "leipzig"


def test_other_tar_archives_must_be_unpacked(tmp_path):
    with pytest.raises(FramekitError, match="Unpack it first"):
        texts(make_tar(tmp_path / "a.tar.gz", {"a.txt": TEXT}))


@pytest.mark.parametrize(("make", "name"), [(make_zip, "a.zip"), (make_tar, "a.tar.gz")])
def test_an_archive_cut_short(tmp_path, make, name):
    path = make(tmp_path / name, {"a-sentences.txt": TEXT})
    path.write_bytes(path.read_bytes()[:90])
    with pytest.raises(FramekitError, match="damaged"):
        texts(path)


def test_archives_that_unpack_to_too_much(tmp_path, monkeypatch):
    monkeypatch.setattr("framekit.corpus.source.ALWAYS_UNPACKED_BYTES", 100_000)
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", 50_000)
    members = {"a-sentences.txt": "a\n" * 500_000}
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"a\n" * 500_000))
    for path in (tmp_path / "a.txt.gz", make_zip(tmp_path / "a.zip", members), make_tar(tmp_path / "a.tgz", members)):
        with pytest.raises(FramekitError, match="200 times"):
            texts(path)


def test_encodings_that_are_named(tmp_path):
    (tmp_path / "a.txt").write_bytes("łąka".encode("cp1250"))
    assert texts(tmp_path, encoding="cp1250") == ["łąka"]
    for wrong in ("klingon", "hex"):
        with pytest.raises(FramekitError, match="Unknown encoding"):
            texts(tmp_path, encoding=wrong)


def test_nothing_to_read(tmp_path):
    with pytest.raises(FramekitError, match="empty"):
        find_sources([tmp_path])
    with pytest.raises(FramekitError, match="No such file"):
        find_sources([tmp_path / "absent"])
