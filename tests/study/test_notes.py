from pathlib import Path
from types import SimpleNamespace

from framekit.study.notes import notes_of
from framekit.study.steps import Step

NAMES = {"en": "English", "fr": "French", "de": "German"}


def told(*, obstacle="", **notes):
    steps = [
        Step(f"filled-{code}", f"Filling in {name}", {}, Path(), True, {}, notes.get(code, []), obstacle.format(name))
        for code, name in NAMES.items()
    ]
    return list(map(str, notes_of(steps, [SimpleNamespace(code=code, name=name) for code, name in NAMES.items()])))


def test_the_same_note_is_told_once():
    assert told(en=["Too few."], fr=["Odd.", "Too few."]) == [
        "Filling in English and French: Too few.",
        "Filling in French: Odd.",
    ]
    assert told(obstacle="There is no corpus for {}.") == [
        "Filling in English, French and German was not possible. There is no corpus for English, French and German."
    ]


def test_each_language_keeps_its_own_list():
    note = "Not asked ({}): {}. Type them, as in 'a: b'.".format
    assert told(en=[note(1, "ear")], fr=[note(2, "nez, French")], de=[note(1, "ear"), note(1, "Ohr")]) == [
        "Filling in English, French and German: Not asked: ear (English, German); nez, French (French). "
        "Type them, as in 'a: b'.",
        "Filling in German: " + note(1, "Ohr"),
    ]
