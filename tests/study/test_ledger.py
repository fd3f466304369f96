"""Any order of edits, new results and tidying up, against a plain dictionary of what was typed."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st

from framekit.study.edits import Kind, with_edits
from framekit.study.folder import Folder
from framekit.study.steps import Step
from framekit.table.sheets import read_records, write_rows

KIND = Kind(lambda path: None, ("key", "value"), lambda row: (row["key"],), ())
ACTIONS = st.tuples(st.sampled_from(["edit", "edit an old version", "recompute", "tidy up"]), st.sampled_from("abc"))


def read(path):
    return {row["key"]: row["value"] for row in read_records(path, ["key"])}


@given(st.lists(ACTIONS, max_size=9))
def test_the_last_edit_of_each_cell_stands_and_no_edited_file_changes(actions):
    with TemporaryDirectory() as name:
        home = Path(name)
        folder, fresh, typed, saved = Folder(home / "out"), dict.fromkeys("abc", "first"), {}, {}

        def run():
            write_rows(home / "sheet.tsv", ["key", "value"], fresh.items())
            step = Step("", "", {}, home, True, {}, [], "")
            with folder.locked():
                assert read(with_edits(folder, step, "sheet.tsv", KIND)) == fresh | typed
            assert read(step.outputs["sheet.tsv"]) == fresh | typed
            assert all(path.read_bytes() == content for path, content in saved.items() if path.exists())

        run()
        for at, (action, key) in enumerate(actions):
            versions = folder.versions("sheet.tsv")
            if action == "recompute":
                fresh[key] = f"computed {at}"
            elif action == "tidy up":
                for path in versions[:-1]:
                    path.unlink()
            else:
                path, typed[key] = versions[-1 if action == "edit" else 0], f"typed {at}"
                write_rows(path, ["key", "value"], (read(path) | {key: typed[key]}).items())
                saved[path] = path.read_bytes()
            run()
