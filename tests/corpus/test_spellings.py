"""Words that a language's dictionary lacks or misfiles, and Spanish. The right values are model-labelled."""

import numpy as np
import pytest

from framekit.corpus.annotate import annotate
from framekit.corpus.languages import get_language
from framekit.corpus.languages.table import shipped_table, version_of
from framekit.corpus.tags import Tag
from framekit.corpus.wording import Noun, Verb, sentence
from framekit.model.model import Model


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        (
            "ru",
            "глубокое ущелье, глубокого счастья, глубокое сиденье",
            "глубокий ущелье глубокий счастье глубокий сиденье",
        ),
        ("ru", "счастие, веселья, варенье, воскресенья, жалованье", "счастье веселье варенье воскресенье жалованье"),
        ("ru", "сидение, воскресение, мгновенье, желанья, безумье", "сидение воскресение мгновение желание безумие"),
        (
            "ru",
            "большие деньги, тёмные очки, густые сливки, одно очко",
            "большой деньги тёмный очки густой сливки очко",
        ),
        ("ru", "бѣлый ножъ, синяго моря, глубокія рѣки, острыя иглы", "белый нож синий море глубокий река острый игла"),
        ("ru", "безполезный разсказъ о чортѣ, жизнию", "бесполезный рассказ чёрт жизнь"),
        ("ru", "фамилия, линия, армия", "фамилия линия армия"),
        ("ru", "новые SMS-сообщения, старого Wi-Fi-роутера", "новый sms-сообщение старый wi-fi-роутер"),
        ("fr", "Il avoit des enfans, et elle étoit foible.", "enfant faible"),
        ("fr", "Les savans disoient qu'il connoissoit le tems.", "savant dire connaître temps"),
        ("fr", "Le roi du pays boit parfois dans les bois.", "roi pays boire bois"),
        ("fr", "des couteaux-scies, les porte-avions, des arcs-en-ciel", "couteau-scie porte-avions arc-en-ciel"),
        ("fr", "les grands-pères, des lames ultrafines, un pont-levis", "grand-père lame ultrafin pont-levis"),
        ("en", "The passers-by had ultrasharp breadknives.", "passer-by ultrasharp breadknife"),
        ("en", "It cutteth the teeth of mothers-in-law.", "cut tooth mother-in-law"),
        ("de", "die E-Mails, mit messerscharfen Brotmessern", "E-Mail messerscharf Brotmesser"),
        ("es", "Una lluvia fina cayó sobre la ancha calle.", "lluvia fino caer ancho calle"),
        ("es", "La dama tenia la boca seca y el corazon frio.", "dama tener boca seco corazón frío"),
        ("es", "Una muger jóven dió un grito agudísimo.", "mujer joven dar grito agudo"),
        ("es", "Rompióse la cuerda de las espadas afiladas.", "romperse cuerda espada afilado"),
        ("es", "Las niñas felices oyeron unas voces españolas.", "niña feliz oír voz español"),
    ],
)
def test_content_lemmas(code, text, expected):
    found = annotate(text, get_language(code))
    content = np.isin(found.text.tag(np.arange(len(found.forms))), [Tag.NOUN, Tag.ADJ, Tag.VERB])
    assert " ".join(np.array(found.lemmas)[content]) == expected


def test_spanish_phrases():
    spanish = get_language("es")
    cited = [("seco", "boca"), ("seco", "golpe"), ("frío", "mano"), ("seco", "clima"), ("bueno", "vino")]
    cited += [("abrasador", "sed"), ("frío", "agua"), ("fuerte", "voz")]
    assert ", ".join(spanish.inflect(*pair, "modifier") for pair in cited) == (
        "boca seca, golpe seco, mano fría, clima seco, buen vino, sed abrasadora, agua fría, voz fuerte"
    )


@pytest.mark.parametrize(
    ("verb", "nouns", "expected"),
    [
        ("caer", [Noun("piedra", "subject"), Noun("agua", "oblique", "a")], "la piedra cayó al agua"),
        (
            "caerse",
            [Noun("hoja", "subject", "", "", True, "hojas"), Noun("árbol", "oblique", "de")],
            "las hojas se cayeron del árbol",
        ),
        ("cortar", [Noun("pan", "object"), Noun("navaja", "oblique", "con")], "alguien cortó el pan con la navaja"),
        ("hervir", [Noun("leche", "subject")], "la leche hirvió"),
        ("deshacerse", [Noun("nudo", "subject")], "el nudo se deshizo"),
    ],
)
def test_spanish_sentences(verb, nouns, expected):
    assert sentence(get_language("es"), Verb(verb), nouns) == expected


def test_the_spanish_starter():
    model = Model.starter("es")
    assert model.manifest["tables"]["version"] == version_of(shipped_table("es").read_bytes())
    assert [model.words[model.index(form)] for form in ("fina", "ancha", "damas")] == ["fino", "ancho", "dama"]
    nouns = {model.words[noun] for noun in model.pairs("modifier")[[model.index("seco")]].indices}
    assert {"hoja", "golpe", "tos"} <= nouns and "en" not in nouns
