import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

import pytest

from framekit.core.language import language_code
from framekit.errors import FramekitError
from framekit.translation import LibreTranslate, Yandex
from framekit.translation.sources import online

KEY = "stand-in-key-123"
WET = {"def": [{"pos": "adjective", "tr": [{"text": "wet", "syn": [{"text": "damp"}]}, {"text": "rainy"}]}]}
BUCKET = {"def": [{"pos": "noun", "tr": [{"text": "bucket"}]}]}


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        text = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        query = json.loads(text) if text.startswith("{") else dict(parse_qsl(text))
        self.server.asked.append((self.path, query))
        usual = {
            "/getLangs": ["ru-en", "en-ru", "ru-ru"],
            "/lookup": {"мокрый": WET, "ведро": BUCKET}.get(query.get("text"), {"def": []}),
            "/languages": [{"code": "ru", "targets": ["en", "zh-Hans"]}],
            "/translate": {"translatedText": "Wet.", "alternatives": ["damp", query.get("q")]},
        }
        status, reply = self.server.replies.pop(0) if self.server.replies else (200, usual[self.path])
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), StandIn) as own:
        own.asked, own.replies, own.url = [], [], f"http://127.0.0.1:{own.server_port}"
        monkeypatch.setattr(online, "YANDEX_URL", own.url)
        monkeypatch.setattr(online, "_PAUSES", (0, 0))
        for name, value in (("no_proxy", "*"), ("YANDEX_DICTIONARY_KEY", KEY), ("LIBRETRANSLATE_API_KEY", KEY)):
            monkeypatch.setenv(name, value)
        threading.Thread(target=own.serve_forever, args=(0.01,), daemon=True).start()
        yield own
        own.shutdown()


def test_yandex_senses_are_asked_for_once(server):
    source = Yandex()
    assert source.directions() == [("ru", "en"), ("en", "ru")]
    assert source.senses("мокрый", "adjective", ("ru", "en")) == [(("wet", "damp"), 1), (("rainy",), 0.5)]
    assert source.senses("мокрый", "noun", ("ru", "en")) == []
    assert server.asked[1:] == [("/lookup", {"key": KEY, "lang": "ru-en", "text": "мокрый", "ui": "en"})]


@pytest.mark.parametrize(
    ("code", "advice"), [(401, "Check the key"), (402, "blocked"), (403, "10,000"), (413, "long"), (501, "languages")]
)
def test_yandex_errors_are_read_from_the_body(server, code, advice):
    server.replies = [(200 if code == 401 else 400, {"code": code, "message": f"about {KEY}"})]
    with pytest.raises(FramekitError, match=advice) as error:
        Yandex().senses("мокрый", "", ("ru", "en"))
    assert KEY not in str(error.value)


def test_yandex_without_a_key_asks_nothing(server, monkeypatch):
    monkeypatch.delenv("YANDEX_DICTIONARY_KEY")
    with pytest.raises(FramekitError, match="YANDEX_DICTIONARY_KEY"):
        Yandex()
    assert not server.asked


def test_libretranslate_waits_when_told_to(server):
    source = LibreTranslate(server.url + "/")
    assert set(source.directions()) == {("ru", "en"), ("ru", "zh")}
    server.replies = [(429, {"error": "Slowdown"})] * 2
    assert [sense.words for sense in source.senses("мокрый", "", ("ru", "zh"))] == [("wet",), ("damp",)]
    assert (server.asked[-1][1]["target"], server.asked[-1][1]["api_key"]) == ("zh-Hans", KEY)
    server.replies = [(429, {"error": "Slowdown"})] * 3
    with pytest.raises(FramekitError, match="limits requests"):
        source.senses("сухой", "", ("ru", "en"))


@pytest.mark.parametrize(
    ("reply", "message"),
    [((403, {"error": "Invalid"}), "Check the key"), ((307, {}), "Check the address"), ((200, [1]), "cannot be read")],
)
def test_libretranslate_errors(server, reply, message):
    server.replies = [reply]
    with pytest.raises(FramekitError, match=message):
        LibreTranslate(server.url).directions()
    assert len(server.asked) == 1


def test_the_service_is_used_only_on_request_credited_and_not_stored(server, cli, tmp_path, monkeypatch):
    monkeypatch.setenv("FRAMEKIT_CACHE", str(tmp_path / "cache"))
    (tmp_path / "q.tsv").write_text("predicate\tnoun\nмокрый\tведро\n", encoding="utf-8")
    (tmp_path / "ru-en.txt").write_text("мокрый wet\n", encoding="utf-8")
    command = ["translate", tmp_path / "q.tsv", "--to", "en", "--from", "ru", "--dictionary", tmp_path / "ru-en.txt"]
    cli(*command, "--no-model")
    assert not server.asked
    # With the preset, the service is the fallback for a noun that the dictionary lacks.
    result = cli(*command, "--yandex", "--preset", "thesis", "-o", tmp_path / "en.tsv", "--json")
    (row,) = json.loads(result.stdout)["contexts"]
    assert row["noun"] == "bucket"
    assert row["source"].startswith("Powered by Yandex.Dictionary https://")
    assert KEY not in result.output
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.rglob("*.*"))
    assert not any(b"bucket" in path.read_bytes() for path in (tmp_path / "cache").rglob("*.*"))


def test_yandex_is_asked_in_its_own_codes(server):
    server.replies = [(200, ["mhr-ru", "ru-mhr"])]
    source = Yandex()
    assert source.directions() == [(language_code("mhr"), "ru"), ("ru", language_code("mhr"))]
    source.senses("мокрый", "", source.directions()[1])
    assert server.asked[-1][1]["lang"] == "ru-mhr"


def test_libretranslate_keeps_a_word_that_both_languages_have(server):
    refusal = (400, {"error": "Invalid request: alternatives parameter must be <= 1"})
    server.replies = [(200, [{"code": "en"}, {"code": "de"}]), refusal, refusal]
    server.replies += [(200, {"translatedText": word, "alternatives": ["waffe"]}) for word in ("arm", "zorkle")]
    source = LibreTranslate(server.url)
    assert [sense.words for sense in source.senses("arm", "noun", ("en", "de"))] == [("Arm",), ("Waffe",)]
    assert source.senses("arm", "adjective", ("en", "de"))[0].words == ("arm",)
    assert [sense.words for sense in source.senses("zorkle", "noun", ("en", "de"))] == [("Waffe",)]
    assert [query["alternatives"] for _, query in server.asked[1:]] == [3, 2, 1, 1]
