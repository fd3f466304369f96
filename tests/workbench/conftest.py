import pytest

from framekit.decisions import DecisionLog

STUDY = """\
field = "wet"
[languages.fi]
questionnaire = "q.csv"
[map]
resamples = 0
"""
QUESTIONNAIRE = "frame,predicate,noun\nsoaked,märkä,paita\nsoaked,märkä,koira\ndamp,märkä,seinä\nraw,märkä,liha\n"
ANSWERS = "language,lexeme,context,answer\nKomi,a,märkä_paita,1\nKomi,a,märkä_seinä,1\nKomi,b,märkä_liha,1\n"


@pytest.fixture(scope="module")
def study_files():
    """A small study with no corpus. A module may give its own."""
    return {"s.toml": STUDY, "q.csv": QUESTIONNAIRE, "out/answers/a.csv": ANSWERS}


def serve(workbench, tmp_path_factory, study_files):
    home = tmp_path_factory.mktemp("моё исследование")
    for name, text in study_files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, "utf-8")
    served = workbench(home, "s.toml", "-o", "out").wait()
    served.log = DecisionLog(home / "out")
    yield served
    served.kill()


# The study, open in the workbench: for all of a module's tests, and for one alone.
served = pytest.fixture(serve, scope="module", name="served")
served_alone = pytest.fixture(serve, name="served_alone")
