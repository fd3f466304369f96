import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit.affinity import (
    Results,
    WordList,
    align,
    explain_concepts,
    measure_affinity,
    read_wordlist,
    write_wordlist,
)
from framekit.affinity.environment import climate_distances, great_circle
from framekit.affinity.senses import read_senses
from framekit.affinity.spelling import ordinary_spelling
from framekit.affinity.trees import tree_distances
from framekit.errors import FramekitError
from framekit.space.labels import Labels
from framekit.space.space import Space

FORMS = {"en": {"eye": ("eye",), "edge": ("edge", "rim")}, "ru": {"eye": ("глаз",), "edge": ("край",)}}
THREE = {"en": ["English"], "de": ["German", "stan1295"], "ru": ["Russian"]}


def saved(folder, name, text, encoding="utf-8"):
    (folder / name).write_text(text, encoding=encoding, newline="")
    return folder / name


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.tsv", "concept\ten\tru\neye\teye\tглаз\nedge\tedge, rim\tкрай\n", "utf-8"),
        (
            "a.csv",
            "My list\r\n\r\nID;Concept;English;русский\r\n1;eye;eye;глаз (м.)\r\n2;edge;edge/rim;край\r\n",
            "cp1251",
        ),
        (
            "a.csv",
            "language,concept,form\neng,eye,eye\nen,edge,edge\nen,edge,rim\nru,eye,гла\u0301з\nru,edge,край\nru,edge,?\n",
            "utf-16",
        ),
    ],
)
def test_plain_tables(tmp_path, name, text, encoding):
    wordlist = read_wordlist(saved(tmp_path, name, text, encoding))
    assert wordlist.forms == FORMS
    write_wordlist(wordlist, tmp_path / "b.xlsx")
    assert read_wordlist(tmp_path / "b.xlsx").forms == FORMS


def test_northeuralex_as_published(tmp_path):
    saved(
        tmp_path,
        "northeuralex-0.9-forms.tsv",
        "Language_ID\tConcept_ID\tWord_Form\nslv\tAuge::N\tokó\nnor\tAuge::N\tøye\n",
    )
    saved(
        tmp_path,
        "northeuralex-0.9-concept-data.tsv",
        "id_nelex\tgloss_en\tnote\tnote\tconcepticon_id\nAuge::N\teye\ta\tb\t1248\n",
    )
    saved(
        tmp_path, "northeuralex-0.9-language-data.tsv", "name\tiso_code\tlatitude\tlongitude\nSlovene\tslv\t46\t14,5\n"
    )
    wordlist = read_wordlist(tmp_path).with_domains(saved(tmp_path, "Youn.tsv", "ID\tCONCEPTICON_ID\n1\t1248\n"))
    assert wordlist.forms == {"sl": {"Auge::N": ("oko",)}, "no": {"Auge::N": ("øye",)}}
    assert wordlist.concepts["Auge::N"][:3] == ("Auge::N", "eye", "N") and wordlist.domains == {"Youn": ("Auge::N",)}
    assert wordlist.languages["sl"].place == (46, 14.5) and wordlist.code("nb") == "no"


def test_cldf(tmp_path):
    import pycldf

    dataset = pycldf.Wordlist.in_dir(tmp_path)
    dataset.add_component("LanguageTable")
    dataset.write(
        LanguageTable=[
            {"ID": "L1", "ISO639P3code": "eng", "Latitude": 52, "Longitude": 0},
            {"ID": "L2", "Name": "Russian"},
        ],
        FormTable=[
            {"ID": f"{key}{at}{n}", "Language_ID": key, "Parameter_ID": concept, "Form": form}
            for key, code in (("L1", "en"), ("L2", "ru"))
            for at, (concept, forms) in enumerate(FORMS[code].items())
            for n, form in enumerate(forms)
        ],
    )
    wordlist = read_wordlist(tmp_path)
    assert wordlist.forms == FORMS and wordlist.languages["en"].place == (52, 0)


def test_a_published_cldf_list(data):
    wordlist = read_wordlist(data / "affinity/cldf-dravlex")
    assert (len(wordlist.forms), len(wordlist.concepts)) == (20, 100)
    assert wordlist.concepts["3_ashes"].gloss == "ashes" and wordlist.code("Tamil") == "ta"


@pytest.mark.parametrize(
    ("text", "message"),
    [("a\tb\n1\t2\n", "names: concept"), ("concept\ten\n", "no rows"), ("concept\ten\neye\teye\n", "two languages")],
)
def test_bad_word_lists(tmp_path, text, message):
    with pytest.raises(FramekitError, match=message):
        read_wordlist(saved(tmp_path, "a.tsv", text))


@pytest.mark.parametrize(
    ("language", "listed", "ordinary"),
    [
        ("sl", "štírideset", "štirideset"),
        ("hr", "nȏć", "noć"),
        ("lt", "pad\u0301ėti", "padėti"),
        ("ca", "llēngua", "llengua"),
        ("ca", "mà", "mà"),
        ("fr", "été", "été"),
    ],
)
def test_stress_marks_go_and_letters_stay(language, listed, ordinary):
    assert ordinary_spelling(listed, language) == ordinary


@pytest.mark.parametrize(
    "text",
    [
        "((English:1,German:2):3,Russian:4);",
        "(('Old x [eng]':1,'Hoch [stan1295]-l-':2):3,rus:4)\r\n;",
        "#NEXUS\nbegin trees;\ntranslate 1 English, 2 'German', 3 Russian;\n"
        "tree t = [&R] ((1:1,2[&a=1]:2):3,3:4);\nend;",
    ],
)
def test_trees(tmp_path, text):
    path = saved(tmp_path, "t.tre", text)
    assert tree_distances(path, THREE).tolist() == [[0, 2, 3], [2, 0, 3], [3, 3, 0]]
    assert tree_distances(path, THREE, branch_lengths=True).tolist() == [[0, 3, 8], [3, 0, 9], [8, 9, 0]]


def test_taxa_beside_the_tree(tmp_path):
    path = saved(tmp_path, "t.tre", "((English,German_ST),Latin);")
    saved(tmp_path, "taxa.csv", "taxon,glottocode\nGerman_ST,stan1295\n")
    distances = tree_distances(path, THREE)
    assert distances[0, 1] == 2 and np.isnan(distances[2]).all()


@given(st.lists(st.sampled_from([*"(),;:'[]1", "English", "German", "#NEXUS\n"]), max_size=12))
def test_any_text_gives_a_tree_or_a_message(tmp_path_factory, parts):
    try:
        distances = tree_distances(saved(tmp_path_factory.mktemp("tree"), "t.tre", "".join(parts)), THREE)
    except FramekitError as error:
        assert "t.tre" in str(error)
    else:
        assert distances[0, 1] > 0


def test_great_circle_from_london_to_new_york():
    assert great_circle(np.array([[51.5074, -0.1278]]), np.array([[40.7128, -74.006]])) == pytest.approx(5570, abs=2)


def test_climate_takes_the_nearest_cell_and_scales_variables(tmp_path):
    grid = "lat;lon;class;t;rain\n0;359;Af;20,5;1000\n0;10;BW;22,5;3000\n50;0;Cf;0;0\n"
    distances = climate_distances(saved(tmp_path, "c.csv", grid), ["a", "b"], np.array([[0, 1.0], [1, 9]]))
    assert distances[0, 1] == pytest.approx(8**0.5)


def test_senses_in_every_format(tmp_path):
    saved(
        tmp_path,
        "a.tab",
        "# Wordnet\tfra\turl\n00000001-s\tfra:lemma\tAigu\n00000001-a\tlemma\taigu\n00000002-n\tfra:def\t0\tx\n",
    )
    saved(tmp_path, "b.csv", "Synset,Language,Lemma\nbn:1n,RU,язык\nbn:2n,RU,язык\n")
    saved(
        tmp_path,
        "c.json",
        json.dumps([{"properties": {"fullLemma": "ice_cap", "language": "EN", "synsetID": {"id": "bn:3n"}}}]),
    )
    entries = "".join(
        f'<LexicalEntry><Lemma writtenForm="{word}"/><Sense synset="de-1"/><Sense synset="de-2"/></LexicalEntry>'
        for word in ("Zunge", "Sprache")
    )
    synsets = '<Synset id="de-1" ili="i7"/><Synset id="de-2" ili=""/>'
    saved(tmp_path, "d.xml", f'<LexicalResource><Lexicon language="de">{entries}{synsets}</Lexicon></LexicalResource>')
    assert read_senses([tmp_path]) == {
        ("fr", "aigu"): {"00000001-a"},
        ("ru", "язык"): {"bn:1n", "bn:2n"},
        ("en", "ice cap"): {"bn:3n"},
        ("de", "zunge"): {"i7", "de-2"},
        ("de", "sprache"): {"i7", "de-2"},
    }
    with pytest.raises(FramekitError, match="BabelNet"):
        read_senses([saved(tmp_path, "e.json", "[1]")])


def test_senses_as_people_save_them(tmp_path):
    wordnet = saved(tmp_path, "a.tab", '00000001-A \t FRA:Lemma\t"aigu"\r\n\ufeff00000002-a\tfra:lemma\taigu\r\n')
    answers = [[{"fullLemma": "aigu", "language": "FR", "synsetID": {"id": f"bn:{n}a"}}] for n in (1, 2)]
    joined = saved(tmp_path, "b.json", "\ufeff".join(json.dumps(answer, indent=1) for answer in answers))
    assert read_senses([wordnet, joined]) == {("fr", "aigu"): {"00000001-a", "00000002-a", "bn:1a", "bn:2a"}}
    with pytest.raises(FramekitError, match="line 2: The JSON is damaged"):
        read_senses([saved(tmp_path, "c.jsonl", "[]\n[,]\n")])
    with pytest.raises(FramekitError, match="line 1: Which language"):
        read_senses([saved(tmp_path, "d.tab", "00000001-a\tlemma\taigu\n")])


@given(st.sampled_from(["tab", "json"]), st.lists(st.sampled_from([*'[]{}:,"\t\n#', "00000001-a", "fra:lemma", "1"])))
def test_sense_readers_never_crash(tmp_path_factory, kind, pieces):
    try:
        found = read_senses([saved(tmp_path_factory.mktemp("senses"), f"a.{kind}", "".join(pieces))])
    except FramekitError:
        return
    assert all(found.values())


def test_a_domain_is_one_in_any_case(tmp_path):
    words = read_wordlist(saved(tmp_path, "w.csv", "concept,en,fr\nsun,sun,soleil\nmoon,moon,lune\n"))
    domains = saved(tmp_path, "d.csv", "domain,concept\nSky,sun\nsky,moon\n")
    assert words.with_domains(domains).domains == {"Sky": ("sun", "moon")}


def test_a_row_number_is_no_climate(tmp_path):
    table = saved(tmp_path, "c.csv", "id,language,rain\n1,en,500\n2,fr,500\n3,de,900\n")
    assert climate_distances(table, ["en", "fr", "de"], np.zeros((3, 2)))[0, 1] == 0


def test_a_cldf_form_with_no_concept_is_left_out(world, plain, cli, tmp_path):
    import pycldf

    dataset = pycldf.Wordlist.in_dir(tmp_path / "list")
    dataset["FormTable", "Parameter_ID"].required = False
    dataset.write(
        FormTable=[
            {"ID": f"{code}{n}", "Language_ID": code, "Parameter_ID": f"c{n}" if n else None, "Form": f"{code}{n}"}
            for code in ("en", "de")
            for n in range(3)
        ]
    )
    plain.save(tmp_path / "s")
    result = cli("affinity", tmp_path / "list", "--space", tmp_path / "s")
    assert "2 of 2 concepts" in result.stdout and "no concept are left out (2)" in result.stderr


def test_a_form_is_shown_as_the_list_spells_it(tmp_path):
    rows = np.random.default_rng(0).normal(size=(60, 4)).astype(np.float32)
    spaces = {
        c: Space(Labels([w, *(f"{c}{n}" for n in range(59))]), rows) for c, w in (("en", "lock"), ("ru", "замок"))
    }
    pairs = saved(tmp_path, "ru-en.txt", "".join(f"ru{n} en{n}\n" for n in range(59)))
    spelt = {"castle": "за\u0301мок", "lock": "замо\u0301к"}
    words = WordList.from_forms(form for c, w in spelt.items() for form in (("ru", c, w), ("en", c, "lock")))
    found = measure_affinity(align(spaces, [pairs]), words)
    assert {
        row["concept"]: row["form_ru"] for row in Results(found, explain_concepts(found)).tables()["semaff"]
    } == spelt
    write_wordlist(words, tmp_path / "a.tsv")
    assert spelt["lock"] in (tmp_path / "a.tsv").read_text("utf-8")
