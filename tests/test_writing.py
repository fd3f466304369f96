import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import click
import pytest

from framekit.cli import main
from framekit.cli._shared import Output
from framekit.errors import FramekitError
from framekit.files import check_output, replacing, write_text

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def lock(monkeypatch):
    """Hold files as Excel does on Windows."""
    held, replace = set(), os.replace

    def refusing(source, target):
        if Path(target).name in held:
            raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))
        replace(source, target)

    monkeypatch.setattr(os, "replace", refusing)
    return held.add


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "a.txt").write_text("mine")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "a.txt") as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert contents(tmp_path) == {"a.txt": "mine"}


def test_untouched_output_is_replaced_silently(tmp_path, caplog):
    for text in "123":
        write_text(tmp_path / "a.txt", text)
    assert contents(tmp_path) == {"a.txt": "3"} and not caplog.text


def test_each_of_a_persons_versions_is_kept_once(tmp_path, caplog):
    for text in ["made", "edited", "made"]:
        (tmp_path / "a.txt").write_text(text)
        write_text(tmp_path / "a.txt", "result")
        write_text(tmp_path / "a.txt", "rerun")
    kept = {"framekit-backups/a.1.txt": "made", "framekit-backups/a.2.txt": "edited"}
    assert contents(tmp_path) == {"a.txt": "rerun"} | kept
    assert [message[-8:-1] for message in caplog.messages] == ["a.1.txt", "a.2.txt", "a.1.txt"]


def test_the_same_content_needs_no_copy_and_stays_a_persons(tmp_path):
    (tmp_path / "a.txt").write_text("mine")
    write_text(tmp_path / "a.txt", "mine")
    assert contents(tmp_path) == {"a.txt": "mine"}
    write_text(tmp_path / "a.txt", "other")
    assert contents(tmp_path) == {"a.txt": "other", "framekit-backups/a.1.txt": "mine"}


def test_private_files_are_never_copied(tmp_path):
    (tmp_path / ".framekit").mkdir()
    for name, private in [("a.txt", True), (".framekit/a.txt", False)]:
        (tmp_path / name).write_text("old")
        write_text(tmp_path / name, "new", private=private)
    assert contents(tmp_path) == {"a.txt": "new", ".framekit/a.txt": "new"}


def test_a_result_needs_no_cache(tmp_path, monkeypatch):
    (tmp_path / "cache").write_text("")
    monkeypatch.setenv("FRAMEKIT_CACHE", str(tmp_path / "cache"))
    write_text(tmp_path / "a.txt", "result")
    assert (tmp_path / "a.txt").read_text() == "result"


@posix
def test_permissions_are_kept_and_links_followed(tmp_path):
    real, link = tmp_path / "shared" / "real.txt", tmp_path / "a.txt"
    real.parent.mkdir()
    real.write_text("mine")
    real.chmod(0o640)
    link.symlink_to(real)
    write_text(link, "result")
    copy = real.parent / "framekit-backups" / "real.1.txt"
    assert link.is_symlink() and (real.read_text(), copy.read_text()) == ("result", "mine")
    assert {stat.S_IMODE(path.stat().st_mode) for path in (real, copy)} == {0o640}


@posix
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "a.txt")
    with pytest.raises(FramekitError, match="no file"):
        write_text(tmp_path / "a.txt", "result")


def test_a_locked_file_leaves_the_result_under_another_name(tmp_path, lock, caplog):
    (tmp_path / "a.txt").write_text("mine")
    (tmp_path / "a-new.txt").write_text("mine too")
    lock("a.txt")
    write_text(tmp_path / "a.txt", "first")
    write_text(tmp_path / "a.txt", "second")
    assert "open in another program" in caplog.text and "a-new2.txt" in caplog.text
    lock("a-new2.txt")
    write_text(tmp_path / "a.txt", "third")
    assert contents(tmp_path) == {
        "a.txt": "mine",
        "a-new.txt": "mine too",
        "a-new2.txt": "second",
        "a-new3.txt": "third",
    }


def test_a_file_that_cannot_be_copied_is_not_replaced(tmp_path):
    (tmp_path / "a.txt").write_text("mine")
    (tmp_path / "framekit-backups").write_text("")
    write_text(tmp_path / "a.txt", "result")
    assert contents(tmp_path) == {"a.txt": "mine", "a-new.txt": "result", "framekit-backups": ""}


def test_errors_name_the_users_file(tmp_path):
    with pytest.raises(FramekitError, match=r"a\.txt: .*No space"), replacing(tmp_path / "a.txt") as scratch:
        raise OSError(errno.ENOSPC, "No space left on device", str(scratch))
    (tmp_path / "file").write_text("")
    for name, message in [("file/a.txt", "is a file"), ("", "is a folder"), ("a" * 300, "cannot be written")]:
        with pytest.raises(FramekitError, match=message):
            check_output(tmp_path / name)
    check_output(tmp_path / "new" / "a.txt")
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def outputs(command, words=()):
    for name in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from outputs(command.get_command(None, name), (*words, name))
    yield from ((" ".join(words), one) for one in command.params if one.name in ("output", "outputs"))


def test_every_commands_output_is_checked_before_it_runs():
    assert [name for name, option in outputs(main) if not isinstance(option.type, Output)] == []
    assert [name for name, option in outputs(main) if not (option.type.formats or option.type.folder)] == ["align"]


@pytest.mark.parametrize("command", ["table", "map", "lattice", "systems", "gaps", "answers", "fill", "ask"])
def test_a_bad_output_is_refused_before_the_input_is_read(tmp_path, cli, command):
    (tmp_path / "in.xlsx").write_text("not a workbook")
    assert "must end in" in cli(command, tmp_path / "in.xlsx", "-o", tmp_path / "a.doc", fails=True).output
    assert "is a file" in cli(command, tmp_path / "in.xlsx", "-o", tmp_path / "in.xlsx" / "a.xlsx", fails=True).output


@pytest.fixture
def table(tmp_path):
    (tmp_path / "in.csv").write_text("language,lexeme,knife,needle\nFrench,aigu,0,1\nFrench,acéré,1,1\n", "utf-8")
    (tmp_path / "q.csv").write_text("predicate,noun\nsharp,knife\n")
    (tmp_path / "in.vec").write_text("1 2\nsharp 1 2\n")
    return tmp_path / "in.csv"


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("table in.csv", "a.tsv a.xlsx a.cxt a.dm a.json"),
        ("map in.csv", "a.csv a.graphml a.svg a.png a.pdf a.dot"),
        ("ask q.csv --lang en --word sharp", "a.html"),
        ("export --vectors in.vec", "a.vec a.sm"),
    ],
)
def test_every_format_keeps_a_persons_file(table, cli, monkeypatch, command, names):
    monkeypatch.chdir(table.parent)
    for name in map(Path, names.split()):
        name.write_text("mine")
        copy = Path("framekit-backups", f"a.1{name.suffix}")
        assert str(copy) in cli(*command.split(), "-o", name).output and copy.read_text() == "mine"
        assert "backups" not in cli(*command.split(), "-o", name).output


@posix
def test_a_full_disk_gives_no_traceback(table):
    script = (
        "import resource, signal; signal.signal(signal.SIGXFSZ, signal.SIG_IGN)\n"
        "from framekit.cli import main\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)); main()"
    )
    arguments = [sys.executable, "-B", "-c", script, "table", table, "-o", table.with_name("a.xlsx")]
    errors = subprocess.run(arguments, capture_output=True, text=True).stderr
    assert "a.xlsx: It cannot be written" in errors and "Traceback" not in errors
