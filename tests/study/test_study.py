import json
from contextlib import suppress
from importlib.resources import files
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framekit.errors import FramekitError
from framekit.model.model import Model
from framekit.render.table_view import Grid
from framekit.study import plan, read_study, run_study
from framekit.study.starting import EXAMPLES
from framekit.table import Cell, Context, Lexeme, Table, read_table

GOOD = 'field = "wet"\n\n[languages.en]\nwords = ["wet"]\n'


def test_a_study_finds_what_the_sample_texts_hold(finished):
    table = finished.result.table
    answers = {
        form: [table.cell(Lexeme("German", form), name).answer is True for name in ("sharp_knife", "sharp_needle")]
        for form in ("scharf", "spitz")
    }
    assert answers == {"scharf": [True, False], "spitz": [False, True]}
    assert read_table(finished.out / "table.tsv").rows == table.rows
    steps = {step["step"]: step for step in json.loads((finished.out / "record.json").read_bytes())["steps"]}
    assert {"questionnaire", "model", "words.tsv"} <= steps["translation-de"]["made_from"].keys()
    assert {"map.svg", "map.tsv", "gaps.tsv"} == steps["map"]["files"].keys()


def test_a_step_that_cannot_be_done_is_explained_and_the_rest_go_on(finished):
    assert [name for name, step in finished.result.steps.items() if step.obstacle] == ["correlation-en", "affinity"]
    assert "Measuring affinity was not possible" in finished.result.report.read_text("utf-8")


def test_a_rerun_changes_nothing(desk, cli):
    before = {path: path.stat().st_mtime_ns for path in desk.out.glob("[!.]*.*")}
    assert json.loads(cli("study", desk.home / "study.toml", "--json").stdout)["redone"] == []
    assert before == {path: path.stat().st_mtime_ns for path in desk.out.glob("[!.]*.*")}


def test_only_what_changed_is_redone(desk):
    desk.change("resamples = 0", "resamples = 5")
    (desk.out / "lattice.svg").unlink()
    assert desk.run().summary()["redone"] == ["map", "report"]
    assert (desk.out / "lattice.svg").exists()


def test_a_changed_corpus_is_counted_again(quick):
    (quick.home / "texts" / "de" / "more.txt").write_text("Er nahm ein scharfes Messer.", "utf-8")
    result = quick.run()
    assert result.table.cell(Lexeme("German", "scharf"), "sharp_knife").count == 4
    assert not result.steps["model-en"].redone


def test_two_source_languages_are_translated_and_merged(quick):
    quick.change('corpus = "texts/de"', 'corpus = "texts/de"\nwords = "scharf, spitz"')
    table = quick.run().table
    frames = {context.name: context.frame for context in table.contexts}
    assert frames["scharf_Messer"] == frames["sharp_knife"]
    cell = table.cell(Lexeme("English", "sharp"), "scharf_Messer")
    assert (cell.answer, cell.translation) == (True, "knife")


def test_parallel_texts_translate_and_fill(quick):
    pairs = [("A sharp knife.", "Un couteau tranchant."), ("A knife.", "Un couteau."), ("A red pin.", "Un clou rouge.")]
    pairs += [("A sharp sword.", "Un sabre tranchant."), ("A sword.", "Un sabre."), ("The pin.", "Le clou.")]
    for side, code in enumerate(["en", "fr"]):
        (quick.home / f"text.{code}").write_text("\n".join(pair[side] for pair in pairs * 5), "utf-8")
    quick.change("[map]", '[languages.fr]\nparallel = [["text.en", "text.fr"]]\n[map]')
    cell = quick.run().table.cell(Lexeme("French", "tranchant"), "sharp_knife")
    assert (cell.answer, cell.translation) == (True, "couteau")


def test_a_study_of_speakers_alone(tmp_path):
    (tmp_path / "q.csv").write_text("cluster,predicate,noun\nsoaked,wet,shirt\ndamp,wet,wall\n")
    (tmp_path / "s.toml").write_text('field="wet"\n[languages.fi]\nquestionnaire="q.csv"\n[languages.Khwarshi]\n')
    assert "No cell says yes" in run_study(tmp_path / "s.toml").steps["map"].obstacle
    assert "Khwarshi" in (tmp_path / "s-results" / "forms" / "form-khwarshi.html").read_text("utf-8")
    (tmp_path / "s-results" / "answers" / "a.csv").write_text("language,lexeme,wet_shirt,wet_wall\nKhwarshi,a,1,1\n")
    assert run_study(tmp_path / "s.toml").steps["map"].facts["edges"] == 1


def test_catalogue_entries_are_fetched(quick, monkeypatch):
    asked = []
    monkeypatch.setattr(plan, "fetch", lambda name: asked.append(name) or quick.home / "words.tsv")
    quick.change('"words.tsv"', '"freedict-eng-deu"')
    assert set(quick.run().translations["de"].predicates) == {"scharf", "spitz"}
    assert set(asked) == {"freedict-eng-deu"}


def test_results_are_not_read_as_corpus(quick):
    quick.change('"texts/de"', '"."')
    with pytest.raises(FramekitError, match="inside this corpus"):
        quick.run()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Name the field"),
        ('field = "wet"', "No language has words"),
        ("format_version = 2\nnew = 1\n" + GOOD, "newer framekit"),
        (GOOD + 'corpos = "x"', "line 5: Unknown key 'corpos'. Did you mean: corpus"),
        (GOOD + "seed = 1", "line 5: Unknown key 'seed'. Move it to the top"),
        (GOOD + 'corpus = "s.tom"', "line 5: There is no file.*Did you mean: s.toml"),
        (GOOD + 'corpus = "C:\\Users\\me"', "line 5: There is no file.*C:/Users/me"),
        (GOOD + "corpus = texts", "line 5: This is not valid TOML"),
        (GOOD + 'corpus = "~no one/x"', "line 5: There is no file"),
        (GOOD + f'corpus = "{"a" * 400}"', "line 5: There is no file"),
        (GOOD + 'dictionary = "x"', "line 5: .*Did you mean: dictionaries"),
        (GOOD + 'dictionaries = "freedict-rus-fr"', "line 5: .*Did you mean: freedict-rus-fra"),
        (GOOD + "[fr]", r"line 5: .*Write \[languages.fr\]"),
        (GOOD + "[language.fr]", "line 5: .*Did you mean: languages"),
        ('words = "wet"', "line 1: .*into a language's section"),
        pytest.param("seed = " + "9" * 5000, "not valid TOML", id="long number"),
        pytest.param("#" * 100_001, "over 100,000 characters", id="long file"),
        (GOOD + 'corpus = "."\nmodel = "."', "line 6: Give corpus or model"),
        (GOOD + "[languages.English]", "line 5: English has two sections"),
        (GOOD + '[languages."../x"]', "not a language's code"),
        (GOOD + "[questionnaire]\nlength = true", "line 6: length must be a whole number"),
        (GOOD + 'contact = "ru"', "line 5: contact must be one of"),
        (GOOD + 'parallel = [["a", "b", "c"]]', "line 5: parallel must be"),
        ('field = "wet"\nlanguages = ["en"]', "line 2: languages must be a section"),
        ('field = "wet"\n[languages]\nen = "wet"', "line 3: Give each language a section"),
    ],
)
def test_mistakes_in_a_study_file(tmp_path, text, message):
    (tmp_path / "s.toml").write_text(text, "utf-8")
    with pytest.raises(FramekitError, match=message):
        read_study(tmp_path / "s.toml")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_study_file_as_people_save_it(tmp_path, encoding):
    text = 'Field =\u00a0"острый"\r\n[languages."Русский"]\r\nwords = " острый, колючий"\r\n'
    (tmp_path / "s.toml").write_bytes(text.encode(encoding))
    study = read_study(tmp_path / "s.toml")
    assert (study.field, study.sources[0].code, study.sources[0].words) == ("острый", "ru", ("острый", "колючий"))


@pytest.mark.parametrize(
    "corpus",
    [
        r'"texts\ru"',
        r'"texts\ru\"',
        r'".\texts\ru"',
        r"'texts\ru'",
        "“texts/ru”",
        "«texts\\ru»",
        '" texts/ru "',
        '"t*/r*"',
    ],
)
def test_paths_as_people_type_them(tmp_path, corpus):
    (tmp_path / "texts" / "ru").mkdir(parents=True)
    (tmp_path / "s.toml").write_text(f"{GOOD}corpus = {corpus}\n", "utf-8")
    assert [one.path() for one in read_study(tmp_path / "s.toml").sources[0].corpus] == [tmp_path / "texts" / "ru"]


def test_a_study_file_from_a_word_processor(tmp_path):
    text = 'field = „wet“\nabout = "The “wet” = True field"  # it’s\ntables = ‘XLSX’\n[Languages.français]\n'
    text += "words = [“mouillé”, “humide; mouillé”]\nas_is = True\n[languages.Old Norse]\n[map]\nseconds = “3”\n"
    (tmp_path / "s.toml").write_text(text, "utf-8")
    study = read_study(tmp_path / "s.toml")
    assert (study.field, study.about, study.tables) == ("wet", "The “wet” = True field", "xlsx")
    assert study.map == {"seconds": 3}
    assert [(one.name, one.words, one.as_is) for one in study.languages] == [
        ("French", ("mouillé", "humide"), True),
        ("Old Norse", (), False),
    ]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"\"'“”[]=,.#\\\n~\0", "\\u0000", "corpus", "languages", "map", "en", "True", "1"])))
def test_any_study_file_is_read_or_refused(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    for text in ("".join(pieces), f'corpus = "{"".join(pieces)}"'):
        path.write_text(GOOD + text, "utf-8")
        with suppress(FramekitError):
            assert read_study(path).field == "wet"


def test_other_files_are_not_taken_for_edits(cli, tmp_path):
    (tmp_path / "s.toml").write_text(GOOD)
    (tmp_path / "table.csv").write_text("language,lexeme,context,answer\nKomi,a,wet_shirt,1\n")
    assert "holds other files" in cli("demo", "-o", tmp_path, fails=True).output
    for _ in range(2):
        with pytest.raises(FramekitError, match=r"table\.csv.*not its own"):
            run_study(tmp_path / "s.toml", tmp_path)
    assert sorted(path.name for path in tmp_path.glob("[!.]*")) == ["s.toml", "table.csv"]


def test_the_report_names_a_frame_that_rests_on_one_phrase():
    contexts = [Context(name, "light") for name in ("ray", "glitter")]
    lone, both, asked = (Lexeme("French", form) for form in "abc")
    seen = Cell(True, basis="attested")
    cells = [(lone, "glitter", seen), (both, "ray", seen), (both, "glitter", seen)]
    table = Table.from_cells(contexts, [*cells, (asked, "ray", Cell(True, basis="speaker"))])
    assert [(lexeme, one.name) for lexeme, one in Grid(table, {}).lone_phrases()] == [(lone, "glitter")]


def test_init_writes_a_valid_study_and_replaces_nothing(cli, tmp_path):
    cli("init", tmp_path / "мокрый", 'we"t', "--lang", "English", "--to", "de,en", "--to", "Komi Yazva")
    study = read_study(tmp_path / "мокрый.toml")
    assert (study.field, study.sources[0].words) == ("мокрый", ('we"t',))
    assert [language.name for language in study.languages] == ["English", "German", "Komi Yazva"]
    assert "exists" in cli("init", tmp_path / "мокрый.toml", "wet", "--lang", "en", fails=True).output


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name != "practice"])
def test_the_examples_name_words_that_the_starter_model_has(cli, tmp_path, name):
    cli("init", tmp_path / name)
    study, model = read_study(tmp_path / f"{name}.toml"), Model.starter("ru")
    assert study.field == name
    assert all(map(model.uses, study.sources[0].words))


def test_the_demo(cli, tmp_path):
    printed = cli("demo", "-o", tmp_path).stdout
    drawn = printed.partition("\nOf ")[0]
    assert "spitz" in drawn
    assert max(map(len, drawn.splitlines())) <= 80
    assert str(tmp_path / "report.html") in printed
    steps = json.loads((tmp_path / "record.json").read_bytes())["steps"]
    assert {step["step"] for step in steps if step["not_done"]} <= {"correlation-ru"}
    table = read_table(tmp_path / "table.xlsx")
    assert table.languages == ("Russian", "English", "French", "German")
    assert any(table.cell(Lexeme("German", "spitz"), one.name).answer for one in table.contexts)
    assert fmean(bool(cell.translation) for _, _, cell in table.cells()) > 0.9
    assert (files("framekit._questionnaires") / "demo_words.tsv").read_text("utf-8-sig").startswith("# Model-written")


def test_gold_workbooks_separate_edges_from_points(data, tmp_path):
    from framekit.typology.lattice import build_lattice

    raw, tei = (data / "typology" / "mlext" / "raw").as_posix(), (data / "dictionaries" / "tei").as_posix()
    sections = (
        f'[languages.{code}]\ndictionaries = "{tei}/rus-{name}.tei.xz"\n'
        f'answers = "{raw}/questionnaire_sharp_{code}.xlsx"\n'
        for code, name in (("fr", "fra"), ("de", "deu"))
    )
    text = 'field = "sharp"\n[map]\nseconds = 0\nresamples = 0\n[languages.ru]\nwords = "острый"\n' + "".join(sections)
    (tmp_path / "s.toml").write_text(text, "utf-8")
    lattice = build_lattice(run_study(tmp_path / "s.toml").table)
    edge, point = (
        {lattice.bits.lexemes[at].form for at, yes in enumerate(lattice.bits.yes) if yes >> column & 1}
        for wording in ("режущим краем", "колющим концом")
        for column, frame in enumerate(lattice.bits.frames)
        if frame.endswith(f"инструмент с {wording}")
    )
    assert {"tranchant", "scharf"} <= edge - point
    assert {"pointu", "spitz"} <= point - edge


def test_the_reports_copy_of_the_study_file_names_no_speaker(desk):
    (desk.home / "Virtanen").mkdir()
    (desk.home / "Virtanen" / "notes.csv").write_text("language,lexeme,sharp_knife\nde,spitz,0\n", "utf-8")
    desk.change("[languages.de]", '[languages.de]  # ask Korhonen too\nanswers = [\n  "Virtanen",\n]')
    desk.change('field = "sharp"', 'field = "sharp #1"')
    desk.run()
    page = (desk.out / "report.html").read_text("utf-8")
    assert "Virtanen" not in page and "Korhonen" not in page
    assert "field = &#34;sharp #1&#34;" in page and "resamples = 0" in page
