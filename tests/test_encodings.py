"""Every text file gives the right letters, or is refused with a way out. The word lists are model-labelled."""

import click
import pytest

import framekit
from framekit.cli import main
from framekit.corpus.sources import find_sources
from framekit.errors import FramekitError
from framekit.files import read_text, reading_as

READ_UNAIDED = {
    "острый тупой нож тяжёлый мягкий гладкий узкий глубокий": "cp1251 koi8-r utf-16 utf-16-le utf-8-sig",
    "гострий тупий ніж важкий м’який їдкий різкий": "cp1251",
    "acéré émoussé aiguë léger épais étroit mouillé âpre": "cp1252",
    "süß dünn groß Säge schön Gerät": "cp1252",
    "húmedo áspero pequeño frío ácido débil": "cp1252",
    "città perché più così però caffè": "cp1252",
}
OTHERS = {
    "tępy nóż miękki ciężki gładki wąski żółty śliski głęboki": "cp1250 iso8859-2 mac-latin2",
    "nůž těžký měkký hladký úzký řídký čerstvý špičatý": "cp1250 iso8859-2",
    "bıçak ağır yumuşak sıcak düz ıslak geniş": "cp1254",
    "aštrus minkštas šlapias žemas tuščias drėgnas": "cp1257",
    "mīksts slapjš dziļš šaurs plāns grūts tukšs": "cp1257",
    "κοφτερός αμβλύς μαχαίρι βαρύς μαλακός λείος στενός βαθύς": "cp1253 iso8859-7",
    "acéré émoussé aiguë léger épais étroit mouillé âpre": "mac-roman",
    "süß dünn groß Säge schön Gerät": "mac-roman cp850",
    "острый тупой нож тяжёлый мягкий гладкий узкий глубокий": "mac-cyrillic cp866",
    "尖锐 锋利 刀子 沉重 柔软 光滑 狭窄 深刻": "gbk",
}


def sheets(lists):
    for words, encodings in lists.items():
        for size in (1, 3, 9):
            rows = "".join(f"Field;{word};sharp_knife;1\n" for word in words.split()[:size])
            for encoding in encodings.split():
                yield pytest.param(f"language;lexeme;context;value\n{rows}", encoding, id=f"{encoding}-{size}")


def saved(path, text, encoding):
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *sheets(READ_UNAIDED),
        ("“It was a pleasure—it is not now,” she said of the café where they had met.\n", "cp1252"),
        ("language;lexeme;острый нож;острая игла\nFrench;pointu;0;1\n", "cp1251"),
    ],
)
def test_usual_encodings_need_no_help(tmp_path, text, encoding):
    assert read_text(saved(tmp_path / "a.csv", text, encoding)) == text


@pytest.mark.parametrize(("text", "encoding"), list(sheets(OTHERS)))
def test_other_encodings_are_right_or_refused(tmp_path, text, encoding):
    path = saved(tmp_path / "a.csv", text, encoding)
    try:
        assert read_text(path) == text
    except FramekitError as error:
        assert "a.csv" in str(error) and "--encoding" in str(error)
    with reading_as(encoding):
        assert read_text(path) == text


@pytest.mark.parametrize("stated", [None, "cp1252"])
@pytest.mark.parametrize(("before", "after"), [(0, 2), (2, 0), (40_000, 1)])
def test_a_stray_byte_in_utf8_is_refused_with_its_line(tmp_path, before, after, stated):
    good = "acéré\n".encode()
    (tmp_path / "a.txt").write_bytes(good * before + b"l\xe9ger\n" + good * after)
    with reading_as(stated), pytest.raises(FramekitError, match=rf"a\.txt, line {before + 1}: .*--encoding"):
        read_text(tmp_path / "a.txt")


def test_letters_after_a_long_start_in_ascii(tmp_path):
    text = "a sharp knife\n" * 40_000 + "tępy\n"
    with pytest.raises(FramekitError, match="line 40001"):
        read_text(saved(tmp_path / "a.txt", text, "cp1250"))
    for encoding in ("cp1250", "utf-8", "utf-8-sig", "utf-16"):
        with reading_as("cp1250"):
            assert read_text(saved(tmp_path / "a.txt", text, encoding)) == text


def test_a_command_takes_the_encoding_and_spares_utf8(tmp_path, cli):
    polish = saved(tmp_path / "a.csv", "language;lexeme;knife\nPolish;tępy;1\n", "cp1250")
    french = saved(tmp_path / "b.csv", "language;lexeme;knife\nFrench;émoussé;1\n", "utf-8")
    assert "tępy (cp1250)" in cli("table", polish, fails=True).output
    assert "Unknown encoding" in cli("table", polish, "--encoding", "rot13", fails=True).output
    cli("table", polish, french, "--encoding", "windows-1250", "-o", tmp_path / "c.tsv")
    assert {one.form for one in framekit.read_table(tmp_path / "c.tsv").lexemes} == {"tępy", "émoussé"}
    cli("table", polish, fails=True)


@pytest.mark.parametrize("name", ["build", "study", "translate", "align", "export", "affinity concepts"])
def test_commands_offer_the_option_once(name):
    command = main
    for part in name.split():
        command = command.get_command(click.Context(main), part)
    assert [option.name for option in command.params].count("encoding") == 1


def test_readers_take_the_encoding(tmp_path):
    def polish(name, text):
        return saved(tmp_path / name, text, "cp1250")

    table = framekit.read_table(polish("t.csv", "language;lexeme;knife\nPolish;tępy;1\n"), encoding="cp1250")
    assert table.lexemes[0].form == "tępy"
    asked = framekit.read_questionnaire(polish("q.csv", "predicate;noun\ntępy;nóż\n"), encoding="cp1250")
    assert asked.contexts[0].predicate == "tępy"
    assert list(framekit.read_vectors(polish("v.vec", "1 2\ntępy 1 2\n"), encoding="cp1250").words) == ["tępy"]
    with reading_as("cp1250"):
        [source] = find_sources([polish("c.txt", "tępy nóż")])
    with source.text() as stream:
        assert stream.read() == "tępy nóż"


def test_a_dictionary_is_indexed_again_for_another_encoding(tmp_path):
    path = saved(tmp_path / "en-pl.tsv", "blunt\ttępy\n", "cp1250")
    for encoding, word in [("cp1252", "têpy"), ("cp1250", "tępy")]:
        [source] = framekit.open_dictionaries([path], encoding=encoding)
        assert source.headwords(word, *source.directions()) == ["blunt"]


def test_a_stray_byte_inside_a_vectors_word_is_refused(tmp_path):
    (tmp_path / "a.vec").write_bytes("2 2\nacéré 1 2\n".encode() + b"l\xe9ger 3 4\n")
    with pytest.raises(FramekitError, match="line 3"):
        framekit.read_vectors(tmp_path / "a.vec")
