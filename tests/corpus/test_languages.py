import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit.corpus.annotate import annotate
from framekit.corpus.languages import get_language
from framekit.corpus.tags import CONTENT, Tag
from framekit.errors import FramekitError


def readings(code, sentence):
    annotation = annotate(sentence, get_language(code))
    tags = annotation.text.tag(np.arange(len(annotation.forms)))
    return {f: (lemma, Tag(tag).name) for f, lemma, tag in zip(annotation.forms, annotation.lemmas, tags, strict=True)}


@pytest.mark.parametrize(
    ("code", "sentence", "form", "lemma", "tag"),
    [
        ("en", "She took a sharper knife.", "sharper", "sharp", "ADJ"),
        ("en", "He had a pointed beard.", "pointed", "pointed", "ADJ"),
        ("en", "He pointed at the door.", "pointed", "point", "VERB"),
        ("en", "It was a cutting remark.", "cutting", "cutting", "ADJ"),
        ("en", "The leaves were falling.", "leaves", "leaf", "NOUN"),
        ("en", "She leaves the room.", "leaves", "leave", "VERB"),
        ("en", "He had gone home.", "gone", "go", "VERB"),
        ("en", "She was singing.", "singing", "sing", "VERB"),
        ("en", "Many people came.", "people", "people", "NOUN"),
        ("en", "We met Mr Sharp there.", "Sharp", "sharp", "PROPN"),
        ("en", "They sell digital smartphones.", "smartphones", "smartphone", "NOUN"),
        ("en", "They sell digital smartphones.", "digital", "digital", "ADJ"),
        ("fr", "Il a une voix tranchante.", "tranchante", "tranchant", "ADJ"),
        ("fr", "Il essaya le tranchant de la hache.", "tranchant", "tranchant", "NOUN"),
        ("fr", "C'est une douleur aiguë.", "aiguë", "aigu", "ADJ"),
        ("fr", "Il a des griffes acérées.", "acérées", "acéré", "ADJ"),
        ("fr", "Elle a une oreille pointue.", "pointue", "pointu", "ADJ"),
        ("fr", "Elle porte une robe blanche.", "porte", "porter", "VERB"),
        ("fr", "Elle porte une robe blanche.", "blanche", "blanc", "ADJ"),
        ("fr", "Elle a la peau lisse.", "lisse", "lisse", "ADJ"),
        ("fr", "Il vit une pierre plate.", "plate", "plat", "ADJ"),
        ("fr", "Il ouvrit la porte.", "porte", "porte", "NOUN"),
        ("fr", "Il leva les bras.", "bras", "bras", "NOUN"),
        ("fr", "Il prit l’épée.", "épée", "épée", "NOUN"),
        ("fr", "Pourquoi tremble-t-elle ?", "tremble", "trembler", "VERB"),
        ("fr", "Ce sont des réseaux numériques.", "numériques", "numérique", "ADJ"),
        ("de", "Er kam mit spitzen Messern.", "spitzen", "spitz", "ADJ"),
        ("de", "Er kam mit spitzen Messern.", "Messern", "Messer", "NOUN"),
        ("de", "Er sah die Spitzen der Berge.", "Spitzen", "Spitze", "NOUN"),
        ("de", "Scharfe Messer lagen dort.", "Scharfe", "scharf", "ADJ"),
        ("de", "Sie hat schärfere Augen.", "schärfere", "scharf", "ADJ"),
        ("de", "Sie öffnete die Thür.", "Thür", "Tür", "NOUN"),
        ("de", "Sie hat rothe Wangen.", "rothe", "rot", "ADJ"),
        ("de", "Er ging an den Fluß.", "Fluß", "Fluss", "NOUN"),
        ("de", "Wir nutzen die digitalen Netzwerke.", "Netzwerke", "Netzwerk", "NOUN"),
        ("ru", "Это был толстый кот.", "толстый", "толстый", "ADJ"),
        ("ru", "Так писал Толстой.", "Толстой", "толстой", "PROPN"),
        ("ru", "Он подошёл к толстой стене.", "толстой", "толстый", "ADJ"),
        ("ru", "Он взял о\u0301стрый нож.", "острый", "острый", "ADJ"),
    ],
)
def test_a_word_in_context(code, sentence, form, lemma, tag):
    assert readings(code, sentence)[form] == (lemma, tag)


@pytest.mark.parametrize(
    ("code", "sentence", "content"),
    [
        ("en", "She wouldn’t have been so afraid of his dog's teeth, and nothing was.", {"afraid", "dog", "tooth"}),
        ("fr", "Qu'a-t-il donc vu dans l'eau ? Il n'y est pas.", {"voir", "eau"}),
        ("de", "Sie hätte ihn doch nicht mit dem Messer schneiden können.", {"Messer", "schneiden"}),
    ],
)
def test_function_words_are_not_content(code, sentence, content):
    assert {lemma for lemma, tag in readings(code, sentence).values() if CONTENT[Tag[tag]]} == content


def test_yo_and_ye_give_one_lemma():
    assert list(readings("ru", "тёплый лёд").values()) == list(readings("ru", "теплый лед").values())


@pytest.mark.parametrize(
    ("code", "predicate", "noun", "relation", "phrase"),
    [
        ("en", "sharp", "knife", "modifier", "sharp knife"),
        ("en", "sharp", "knife", "predicative", "knife is sharp"),
        ("en", "sharp", "scissors", "predicative", "scissors are sharp"),
        ("en", "sway", "tree", "subject", "tree sways"),
        ("en", "fly", "bird", "subject", "bird flies"),
        ("fr", "tranchant", "lame", "modifier", "lame tranchante"),
        ("fr", "aigu", "douleur", "modifier", "douleur aiguë"),
        ("fr", "épais", "fumée", "modifier", "fumée épaisse"),
        ("fr", "pointu", "nez", "modifier", "nez pointu"),
        ("fr", "vieux", "arbre", "modifier", "vieil arbre"),
        ("fr", "pointu", "zzyx", "modifier", None),
        ("de", "scharf", "Messer", "modifier", "scharfes Messer"),
        ("de", "spitz", "Nadel", "modifier", "spitze Nadel"),
        ("de", "dunkel", "Tannenwald", "modifier", "dunkler Tannenwald"),
        ("de", "hoch", "Haus", "modifier", "hohes Haus"),
        ("de", "spitz", "Zzyx", "modifier", None),
        ("ru", "острый", "игла", "modifier", "острая игла"),
        ("ru", "острый", "ножницы", "modifier", "острые ножницы"),
        ("ru", "качаться", "дерево", "subject", "дерево качается"),
        ("ru", "качать", "голова", "object", "качать голову"),
        ("it", "acuto", "dolore", "modifier", None),
    ],
)
def test_citation_phrases(code, predicate, noun, relation, phrase):
    assert get_language(code).inflect(predicate, noun, relation) == phrase


@pytest.mark.parametrize("code", ["ru", "en", "fr", "de"])
@given(text=st.text(st.sampled_from("aesßéя-'’ .A\U00017000\u0378\ue000") | st.characters(codec="utf-8"), max_size=20))
def test_any_text_is_tagged(code, text):
    # U+17000 is a letter with no name in Python's Unicode tables.
    annotation = annotate(f"{text} я\U00017000", get_language(code))
    assert len(annotation.lemmas) == len(annotation.forms) >= 3
    assert None not in annotation.lemmas


@pytest.mark.parametrize(
    ("code", "sentence", "other"),
    [("en", "The light leaves fall.", "He leaves. They light lamps."), ("fr", "Il la porte.", "La porte est ferme.")],
)
def test_tags_do_not_depend_on_the_rest_of_the_corpus(code, sentence, other):
    alone = annotate(sentence, get_language(code)).lemmas
    assert annotate(f"{sentence}\n\n{other * 50}", get_language(code)).lemmas[: len(alone)] == alone


def test_a_language_goes_to_a_worker_without_its_table():
    language = get_language("en")
    language.analyse("knives")
    assert len(pickle.dumps(language)) < 200


def test_other_languages_have_lemmas_only():
    assert readings("it", "coltelli affilati")["coltelli"] == ("coltello", "WORD")
    assert not get_language("it").has_tagger
    with pytest.raises(FramekitError, match="--lang"):
        annotate("words", get_language(None))


@pytest.mark.parametrize(
    ("code", "text", "lemmas"),
    [
        ("ru", "ост-\nрая пал-\nка", ["острый", "палка"]),
        ("ru", "кто-\nнибудь, стой-ка", ["кто-нибудь", ",", "стоять"]),
        ("en", "sharp-\nest nee-\ndles", ["sharp", "needle"]),
        ("de", "schar-\nfe Mes-\nser", ["scharf", "Messer"]),
        ("fr", "cou-\nteaux poin-\ntus", ["couteau", "pointu"]),
    ],
)
def test_words_broken_at_the_end_of_a_line(code, text, lemmas):
    assert annotate(text, get_language(code)).lemmas[1:-1] == lemmas


@pytest.mark.parametrize("code", ["en", "fr", "de"])
def test_text_in_another_script_is_refused(code, tmp_path, cli):
    (tmp_path / "a.txt").write_text("Острая игла уколола палец. 尖 刀. Ἡ μάχαιρα.", "utf-8")
    result = cli("build", tmp_path / "a.txt", "--lang", code, "-o", tmp_path / "model", fails=True)
    assert "does not seem to be in" in result.stderr
