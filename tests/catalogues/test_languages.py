import json

import pytest
from click.testing import CliRunner

import framekit
from framekit import FramekitError, find_language, read_table, with_glottolog, write_table
from framekit.affinity.trees import tree_distances
from framekit.catalogues import shipped
from framekit.cli import _asking, main

WIDE = "language,lexeme,a,b\nFrench,x,1,1\nItalian,y,1,1\nFinnish,z,1,1\nTonga,w,1,0\nOur village,v,0,1\n"


@pytest.mark.parametrize(
    ("names", "glottocode"),
    [
        ("English, en, eng, ENGLISH, английский, stan1293", "stan1293"),
        ("Chinese, zh, cmn, Mandarin, китайский язык", "mand1415"),
        ("Norwegian, no", "norw1258"),
        ("Serbian, sr", "serb1264"),
        ("Cantonese", "cant1236"),
        ("German (Standard)", "stan1295"),
        ("Ga", "gaaa1244"),
        ("ga, Irish", "iris1253"),
        ("Tonga (Zambia), toi", "tong1318"),
        ("Tonga, Koro, Nenets, Mao, Tíwi, Our village, Udmurt (Beserman)", ""),
        ("zzzz9999", "zzzz9999"),
    ],
)
def test_names_and_codes(names, glottocode):
    assert {find_language(name).glottocode for name in names.split(", ")} == {glottocode}


def test_families():
    names = ("Basque", "Udmurt (Beserman)", "Nenets", "Tonga", "Esperanto")
    assert [find_language(name).family for name in names] == ["Basque", "Uralic", "Uralic", "", ""]


def test_an_ambiguous_name_is_asked_about(saved, tmp_path, cli, monkeypatch):
    told = cli("table", saved(WIDE), "--glottolog", "-o", tmp_path / "o.tsv").stderr
    assert "tong1318 Tonga (Zambia)" in told and "column 'glottocode'" in told
    assert read_table(tmp_path / "o.tsv").language("Tonga").glottocode == ""
    monkeypatch.setattr(_asking, "_at_terminal", lambda: True)
    arguments = ["table", str(saved(WIDE)), "--glottolog", "-o", str(tmp_path / "o.tsv")]
    asked = CliRunner().invoke(main, arguments, input="1\n").stderr
    assert asked.count("Which language") == 1 and "1  tong1318" in asked
    assert read_table(tmp_path / "o.tsv").language("Tonga").glottocode == "tong1318"


@pytest.mark.parametrize(
    "text",
    [
        "language,glottocode,lexeme,a,b\nEnglish,scot1243,x,1,0\n,,y,0,1\n",
        "Language;Lexeme;a;b;Glottocode\nEnglish;x;1;0;SCOT1243\nEnglish;y;0;1;\n",
        "language,lexeme,frame,glottocode\nEnglish,x,a,\nEnglish,y,b,scot1243\n",
        "frame,English,French\nglottocode,scot1243,\na,one,\nb,two,\n",
    ],
)
@pytest.mark.parametrize("layout", ["long", "wide"])
def test_a_stated_glottocode_wins_and_is_kept(saved, tmp_path, text, layout):
    merged = framekit.merge_tables([read_table(saved("language,lexeme,a\nen,z,1\n", "b.csv")), read_table(saved(text))])
    write_table(merged, tmp_path / "o.xlsx", layout=layout)
    table = read_table(tmp_path / "o.xlsx")
    assert [one.id for one in table.contexts] == ["a", "b"]
    assert with_glottolog(table).language("en").place == find_language("Scots").place


def test_namesakes_with_other_glottocodes_stay_apart(saved):
    head = "language,glottocode,lexeme,a\n"
    rows = ["Tonga,tong1318,x,1\n", "Tonga,tong1325,x,0\n"]
    merged = framekit.merge_tables(read_table(saved(head + row)) for row in rows)
    assert merged.languages == ("Tonga", "Tonga (tong1325)")
    with pytest.raises(FramekitError, match="line 3: Tonga is tong1325 here"):
        read_table(saved(head + "".join(rows)))
    with pytest.raises(FramekitError, match="not a Glottocode"):
        read_table(saved(head + "Tonga,tong13,x,1\n"))


def test_a_glottocode_serves_as_a_name(saved, cli):
    coded = saved("language,lexeme,a\nstan1290,x,1\nfinn1318,y,1\n", "coded.csv")
    for path, name in ((saved(WIDE), "stan1290"), (coded, "French")):
        assert json.loads(cli("table", path, "--language", name, "--json").stdout)["languages"] == 1
    assert framekit.table.read_tables([coded, saved(WIDE)]).languages[:3] == ("stan1290", "finn1318", "Italian")


def test_counts_go_by_family_only_when_asked(saved, tmp_path, cli):
    write_table(read_table(saved(WIDE)), tmp_path / "cldf/Wordlist-metadata.json")
    for path in (saved(WIDE), tmp_path / "cldf"):
        plain, linked = (json.loads(cli("map", path, "--json", *more).stdout) for more in ([], ["--by-family"]))
        assert (plain["resampled"], plain["edges"][0]["families"]) == ("languages", None)
        assert (linked["resampled"], linked["edges"][0]["families"]) == ("families", 2)
    assert "3 languages in 2 families" in cli("lattice", saved(WIDE), "--by-family").stdout
    rule = framekit.find_implications(framekit.build_lattice(with_glottolog(read_table(saved(WIDE)))), confidence=0.7)
    assert [(one.languages, one.families) for one in rule.tendencies] == [(3, 2)] * 2


def test_the_sheet_of_languages_is_corrected_and_given_back(saved, tmp_path, cli):
    cli("languages", saved(WIDE), "-o", tmp_path / "l.tsv")
    sheet = saved((tmp_path / "l.tsv").read_text("utf-8").replace("Tonga\t\t", "Tonga\ttong1325\t"), "fixed.tsv")
    assert with_glottolog(read_table(saved(WIDE), families=sheet)).families["Tonga"] == "Austronesian"


def test_word_lists_and_phlorest_trees_meet_by_glottocode(saved):
    words = framekit.read_wordlist(saved("concept,de,russ1263,fr\nhand,Hand,рука,main\n"))
    assert words.languages["ru"].family == "Indo-European" and words.languages["de"].place
    taxa = saved("ID,Name,Glottocode\nT1,One,stan1295\nT2,Two,russ1263\nT3,Three,stan1290\n", "languages.csv")
    names = {code: language.names for code, language in words.languages.items()}
    assert tree_distances(saved("((T1,T3),T2);", "t.nwk"), names, taxa=taxa)[0].tolist() == [0, 3, 2]


def test_a_missing_catalogue_is_explained(monkeypatch, tmp_path):
    monkeypatch.setattr(shipped, "FOLDER", tmp_path)
    with pytest.raises(FramekitError, match="catalogue is missing"):
        shipped.shipped_rows("glottolog")


def test_ids_outlast_the_answers_of_speakers(saved, tmp_path, cli):
    table = saved("language,glottocode,lexeme,knife,pin\nOur village,tong1318,x,1,\n")
    answers = saved("language,lexeme,context,answer,basis,source\nOur village,x,pin,0,speaker,Ann\n", "ann.csv")
    cli("answers", answers, "--table", table, "-o", tmp_path / "o.tsv")
    assert read_table(tmp_path / "o.tsv").language("Our village").glottocode == "tong1318"
