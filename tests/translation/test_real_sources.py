"""Dictionaries and parallel texts as their makers lay them out. All entries are model-labelled."""

import io
import tarfile
from pathlib import Path

import pytest

from framekit.errors import FramekitError
from framekit.fetch import fetch
from framekit.fetch.catalogue import find_entry
from framekit.questionnaire import Context, Questionnaire
from framekit.translation import ParallelCorpus, open_dictionaries, open_dictionary, translate
from framekit.translation.sources.entries import named_direction, tidy

LEXICON = Path(__file__).parents[1] / "fixtures" / "field" / "lexicon.lift"
TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{}</body></text></TEI>'
FORM, NOUN = "<form><orth>kisu</orth></form>", "<gramGrp><pos>{}</pos></gramGrp>"


def senses(source, word, pos):
    return [sense.words for sense in source.senses(word, pos, source.directions()[0])]


@pytest.mark.parametrize(
    "entry",
    [
        FORM + NOUN.format("n N7") + '<sense><def><note type="hint">any</note> knife (big, small); blade</def></sense>',
        f"<form><orth>kisu</orth>{NOUN.format('n')}</form><sense>"
        '<cit><quote type="trans">knife</quote></cit><cit><quote type="trans">blade</quote></cit></sense>',
        f'{FORM}<sense>{NOUN.format("N Comp")}<sense><def>chombo</def><cit type="trans"><quote>knife</quote>'
        '<quote>blade</quote></cit><cit type="example"><quote>kisu kikali</quote></cit></sense></sense>',
        FORM + NOUN.format("n") + "<trans><tr>knife</tr><tr>blade</tr></trans>",
    ],
)
def test_freedict_dialects(tmp_path, entry):
    (path := tmp_path / "swh-eng.tei").write_text(TEI.format(f"<entry>{entry}</entry>"), encoding="utf-8")
    source = open_dictionary(path)
    assert source.directions() == [("sw", "en")]
    assert (senses(source, "kisu", "noun"), senses(source, "kisu", "verb")) == ([("knife", "blade")], [])


def test_a_download_with_a_file_for_each_letter(tmp_path):
    entry = '<entry><form><orth>knife</orth></form><sense><cit type="trans"><quote>nóż</quote></cit></sense></entry>'
    files = {
        "eng-pol.tei": TEI.format('<include xmlns="http://www.w3.org/2001/XInclude" href="letters/k.xml"/>'),
        "letters/k.xml": f"<!-- k --><div>{entry}</div>",
    }
    with tarfile.open(tmp_path / "copy.tar.xz", "w:xz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"eng-pol/{name}")
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    folder = fetch("freedict-eng-pol", files=[tmp_path / "copy.tar.xz"])
    assert senses(open_dictionaries([folder])[0], "knife", "") == [("nóż",)]
    (folder / "letters/k.xml").write_text(files["letters/k.xml"].replace("nóż", "kozik"), encoding="utf-8")
    assert senses(open_dictionaries([folder])[0], "knife", "") == [("kozik",)]


def test_leipzigs_community_corpora_have_no_size():
    assert find_entry("leipzig-tat_community_2017").downloads[0].file_name == "tat_community_2017.tar.gz"


@pytest.mark.parametrize(
    "marked", ["knife_NOUN", "/c/en/knife/n", "knife.n.01", "knife-n", "knife²", "knife {n}", "knife<n>", "kni·fe"]
)
def test_marks_on_either_side(tmp_path, marked):
    (path := tmp_path / "en-de.tsv").write_text(f"{marked}\tMesser\n", encoding="utf-8")
    assert senses(open_dictionary(path), "knife", "noun") == [("Messer",)]
    assert tidy(marked) == "knife"


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("OpenSubtitles.en-pt_br.pt_br", "pt"),
        ("Ubuntu.en-zh_TW.zh_TW", "zh"),
        ("GNOME.en-sr_Latn.sr_Latn", "sr"),
        ("ted.de-CH.txt", "de"),
        ("news_br.txt", "br"),
        ("Books.en-fr.fr", "fr"),
    ],
)
def test_opus_names(tmp_path, name, language):
    for own in ("text.en", name):
        (tmp_path / own).write_text("word\n")
    assert ParallelCorpus(tmp_path / "text.en", tmp_path / name).directions()[0] == ("en", language)


def test_regions_in_the_names_of_word_lists():
    assert [named_direction(name) for name in ("en-pt_br.dic", "en_GB-fr.txt")] == [("en", "pt"), ("en", "fr")]


def asked(predicate, nouns, to="Our village", lexicon=LEXICON):
    contexts = tuple(Context("1", predicate, noun) for noun in nouns)
    return translate(Questionnaire(contexts), to, [open_dictionary(lexicon)], source_language="en")


def test_lift_gives_words_of_any_class_as_the_linguist_spells_them():
    found = asked("sharp", ["knife", "arrow", "thorn", "fish bone"])
    assert set(found.predicates) == {"tiku", "mawé"}
    assert [choice.word for choice in found.nouns] == ["sala", "pirʷa", "кIо\u0301нта", "кIо\u0301нта"]
    source = open_dictionary(LEXICON)
    assert source.headwords("knife", ("qaa", "en")) == ["sala"]
    assert source.headwords("острый", ("qaa", "ru")) == ["tiku"]
    assert senses(source, "keto", "verb") == [("cut", "slice")]


def test_a_lexicon_answers_only_to_its_own_language(tmp_path):
    (path := tmp_path / "a.lift").write_text(LEXICON.read_text("utf-8").replace("qaa", "tww"), encoding="utf-8")
    assert asked("sharp", ["knife"], "Tuwari", path).predicates == asked("sharp", ["knife"], "tww", path).predicates
    for other in ("Apalaí", "fi"):
        with pytest.raises(FramekitError, match="tww-en"):
            asked("sharp", ["knife"], other, path)
