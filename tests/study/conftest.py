import csv
import shutil
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import pytest

from framekit.study import analysing, run, run_study

STUDY = """\
field = "sharp"

[languages.en]
words = ["sharp", "pointed"]
corpus = "texts/en"

[languages.de]
corpus = "texts/de"
dictionaries = "words.tsv"

[map]
resamples = 0
"""


@dataclass
class Desk:
    """A study on the sample texts, and what a linguist does to its files."""

    home: Path

    @property
    def out(self):
        return self.home / "study-results"

    def run(self, **options):
        return run_study(self.home / "study.toml", **options)

    def change(self, old, new, name="study.toml"):
        text = (self.home / name).read_text("utf-8")
        assert old in text
        (self.home / name).write_text(text.replace(old, new), "utf-8")

    def rows(self, name):
        with (self.out / name).open(encoding="utf-8", newline="") as stream:
            return list(csv.DictReader(stream, delimiter="\t"))

    def save(self, name, rows):
        with (self.out / name).open("w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(stream, list({name: 0 for row in rows for name in row}), delimiter="\t")
            writer.writeheader()
            writer.writerows(rows)
        return (self.out / name).read_bytes()

    def edit(self, name, where, **values):
        rows = self.rows(name)
        chosen = [row for row in rows if where.items() <= row.items()]
        assert chosen
        for row in chosen:
            row.update(values)
        return self.save(name, rows)

    def rename(self, noun, frame):
        """Rename the frame that has this noun, in the questionnaire."""
        cluster = next(row["cluster"] for row in self.rows("questionnaire-en.tsv") if row["noun"] == noun)
        return self.edit("questionnaire-en.tsv", {"cluster": cluster}, frame=frame)

    def copy(self, place):
        return Desk(shutil.copytree(self.home, place))


@pytest.fixture(scope="session")
def samples():
    return Path(str(files("framekit._corpora"))) / "samples" / "tutorial"


@pytest.fixture(scope="session")
def finished(tmp_path_factory, samples):
    desk = Desk(shutil.copytree(samples, tmp_path_factory.mktemp("study") / "моё исследование"))
    (desk.home / "study.toml").write_text(STUDY, "utf-8")
    desk.result = desk.run()
    return desk


@pytest.fixture
def desk(finished, tmp_path):
    """A copy of the finished study."""
    return finished.copy(tmp_path / "desk")


@pytest.fixture
def quick(desk, monkeypatch):
    """The same, with runs that stop at the merged table."""
    monkeypatch.setattr(analysing.Analysis, "analyse", lambda self: None)
    monkeypatch.setattr(run, "report_html", lambda report: "")
    return desk
