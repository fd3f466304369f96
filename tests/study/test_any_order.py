"""Random edits, sorts, stale saves and reruns, against plain dictionaries of what was typed."""

import csv
import random
import shutil

import pytest

from framekit.decisions import Actions, Results, current
from framekit.decisions.layouts import table_rows
from framekit.questionnaire import Item
from framekit.study.folder import Folder
from framekit.study.sheets import Sheets
from framekit.table import Cell, Lexeme, Table

ITEMS = [Item(f"c{at}", f"f{at // 3}", text=f"c{at}", cluster=str(at // 3)) for at in range(6)]
WORDS = ["aaa", "bbb", "ccc", "ddd"]


class Desk:
    """A study with only its table, whose corpus is a dictionary. A word is known by its first letter."""

    def __init__(self, home, chance):
        self.home, self.chance, self.clock = home, chance, 0
        self.corpus = {(word, item.id): True for word in WORDS[:3] for item in ITEMS}
        self.answers, self.notes, self.frames, self.spelt, self.deleted = {}, {}, {}, {}, set()

    def run(self):
        folder = Folder(self.home)
        with folder.locked():
            cells = [
                (Lexeme("Komi", word), name, Cell(said, "attested", 2)) for (word, name), said in self.corpus.items()
            ]
            results = Results(ITEMS, {}, Table.from_cells([item.context for item in ITEMS], cells))
            sheets = Sheets(folder, ["table"], "tsv")
            for publish in [False] * sheets.need_editions() + [True]:
                if publish:
                    sheets.gather()
                decisions = sheets.log.read()
                table = current(results, decisions).table
                sheets.show("table", table_rows(table, decisions), decisions, publish=publish)
        assert {(*one, name): (cell.answer, cell.basis) for one, name, cell in table.cells()} == {
            ("Komi", self.spelt.get(word, word), name): (
                self.answers.get((word, name), said),
                "decided" if (word, name) in self.answers else "attested",
            )
            for (word, name), said in self.corpus.items()
            if word not in self.deleted
        }
        assert {one.id: one.frame for one in table.contexts} == {one.id: one.frame for one in ITEMS} | self.frames
        noted = {(row["lexeme"][0] * 3, row["context"]): row["mine"] for row in self.open() if row.get("mine")}
        assert noted == {key: text for key, text in self.notes.items() if key[0] not in self.deleted}
        return sheets, table

    def open(self):
        with (self.home / "table.tsv").open(encoding="utf-8", newline="") as stream:
            return list(csv.DictReader(stream, delimiter="\t"))

    def edit(self, rows):
        self.clock += 1
        row = self.chance.choice(rows)
        word, name, action = row["lexeme"][0] * 3, row["context"], self.chance.randrange(7)
        if action < 2:
            self.answers[word, name] = row["answer"] == "0"
            row["answer"] = self.chance.choice(["1", "TRUE", "1.0"] if row["answer"] == "0" else ["0", "no"])
        elif action == 2:
            self.notes[word, name] = row["mine"] = f"note {self.clock}"
        elif action == 3:
            self.frames[name] = row["frame"] = f"frame {self.clock}"
        elif action == 4:
            self.spelt[word] = f"{word}{self.clock}"
            rows = [one | {"lexeme": self.spelt[word]} if one["lexeme"][0] == word[0] else one for one in rows]
        elif action == 5 and word != "aaa":
            self.deleted.add(word)
            rows = [one for one in rows if one["lexeme"][0] != word[0]]
        return self.chance.sample(rows, len(rows))

    def save(self, name, rows):
        with (self.home / name).open("w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(stream, sorted({name for row in rows for name in row}), delimiter="\t")
            writer.writeheader()
            writer.writerows(rows)


@pytest.mark.parametrize("seed", range(6))
def test_no_decision_is_lost_or_invented(tmp_path, seed):
    desk, windows = Desk(tmp_path, chance := random.Random(seed)), []
    sheets, table = desk.run()
    for turn in range(20):
        windows.append(desk.open())
        # A window that was opened up to five runs ago is saved at last.
        rows = windows.pop(chance.randrange(-min(len(windows), 5), 0))
        windows.append(desk.open())
        windows = windows[-5:]
        if chance.random() < 0.2:
            lexeme, name, said = chance.choice(table.lexemes), chance.choice(ITEMS).id, chance.choice([True, False])
            act = Actions(sheets.log.read(), table.contexts)
            sheets.log.record(act.answer(lexeme, name, "yes" if said else "no"), by="a program")
            desk.answers[lexeme.form[0] * 3, name] = said
        deleted = set(desk.deleted)
        desk.save(chance.choice(["table.tsv", "table.tsv", f"table.{turn}.tsv"]), desk.edit(rows))
        desk.corpus |= {key: chance.random() < 0.5 for key in chance.sample(sorted(desk.corpus), 4)}
        if turn == 10:
            desk.corpus |= {("ddd", item.id): False for item in ITEMS}
        # Without its edition, a stale sheet can only tell of deleted rows that have not been respelt since.
        if chance.random() < 0.15 and desk.deleted == deleted:
            shutil.rmtree(tmp_path / ".framekit")
            windows = []
        sheets, table = desk.run()
