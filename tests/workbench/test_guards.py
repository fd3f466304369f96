"""What the workbench refuses. Every request goes to the test's own server."""

from urllib.parse import urlencode, urlsplit

import psutil
import pytest
from lxml import html

RENAME = {"do": "rename", "frame": "raw", "name": "uncooked"}
MARKUP = "</textarea></script><img src=x onerror=alert(1)>'\"{{7*7}}"
SHEET = "language,lexeme,context,answer\nKomi,c,märkä_koira,1\n"


def refusal(response):
    return html.fromstring(response.text).find_class("refused")[0].text_content()


@pytest.fixture
def unchanged(served):
    def state():
        inputs = [served.home / "s.toml", *(served.home / "out" / "answers").iterdir()]
        return served.log.read().history, {path: path.read_bytes() for path in inputs}

    before = state()
    yield
    assert state() == before


def test_it_listens_on_this_machine_only(served):
    listening = [one.laddr for one in psutil.Process(served.process.pid).net_connections() if one.status == "LISTEN"]
    assert listening == [("127.0.0.1", urlsplit(served.address).port)]
    assert len(urlsplit(served.address).path) > 20


@pytest.mark.parametrize("path", ["", "frames", "status", "style.css", "wrong/frames", "ключ/frames"])
def test_nothing_is_served_without_the_key(served, unchanged, path):
    address = f"http://{urlsplit(served.address).netloc}/{path}"
    for response in (served.session.get(address), served.session.post(address, RENAME)):
        assert response.status_code == 403
        assert urlsplit(served.address).path not in response.text


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.invalid"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://other.invalid"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_hosts_and_origins_are_refused(served, unchanged, headers):
    assert served.post(**RENAME, headers=headers).status_code == 403


def test_a_link_changes_nothing_and_reads_no_file(served, unchanged):
    page = served.get("frames", params=RENAME)
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    for path in ("%2e%2e/s.toml", "..%2fs.toml", "part/..%2fbase", "decisions.jsonl", "form.html?language=../s"):
        assert served.get(path).status_code in (400, 403, 404)


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        (RENAME | {"name": " "}, "cannot be empty"),
        (RENAME | {"name": "x" * 201}, "limit of 200"),
        (RENAME | {"name": "a\x07b"}, "control character"),
        (RENAME | {"frame": "gone"}, "no longer has the frame"),
        ({"do": "move", "frame": "raw"}, "Tick some"),
        ({"do": "discard", "context": ["märkä_paita", "märkä_koira", "märkä_seinä", "märkä_liha"]}, "needs a context"),
        (
            {"do": "answer", "language": "Komi", "word": "a", "context": "märkä_liha", "answer": "perhaps"},
            "Choose from",
        ),
        ({"do": "noun", "language": "Finnish", "context": "märkä_liha", "arguments": "knife"}, "not an argument"),
        ({"do": "undo", "change": "9999"}, "no such change"),
        ({"do": "add language", "name": "../x"}, "not a language"),
        ({"do": "settings", "was": "earlier", "text": ""}, "has changed since"),
        ({"do": "reply", "prompt": "../x", "reply": "1"}, "does not ask a chat model"),
        ({}, "Unknown action"),
    ],
)
def test_bad_input_gets_a_message(served, unchanged, fields, said):
    response = served.post("frames", **fields)
    assert response.status_code == 400
    assert said in refusal(response)


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("big.csv", b"x" * 21_000_000, "limit of 20 MB"),
        ("run.exe", b"MZ", "no file of answers"),
        ("saved.json", b"{", "saved.json"),
        ("book.xlsx", b"PK", "book.xlsx"),
    ],
    ids=["large", "kind", "json", "xlsx"],
)
def test_a_bad_upload_keeps_out_the_good_one_beside_it(served, unchanged, name, content, said):
    response = served.post("ask", do="upload", files=[("files", ("good.csv", SHEET)), ("files", (name, content))])
    assert said in refusal(response)


def test_an_upload_stays_in_the_folder_and_replaces_nothing(served):
    sent = [("files", (name, SHEET + "\n" * at)) for at, name in enumerate(["../../A.csv", "..\\nul.csv"])]
    assert served.post("ask", do="upload", files=sent).ok
    assert {path.name for path in served.home.rglob("*.csv") if ".framekit" not in path.parts} == {
        *("q.csv", "a.csv", "A (2).csv", "_nul.csv")
    }
    assert "already" in refusal(served.post("ask", do="upload", files=sent))


def test_users_text_stays_text(served):
    assert served.post(do="rename", frame="damp", name=MARKUP).ok
    assert served.post(do="define", frame="damp", definition=MARKUP).ok
    assert served.post(do="add", frame="damp", text=MARKUP).ok
    assert served.post(do="respell", language="Komi", word="a", new=MARKUP).ok
    served.wait()
    cell = "review?" + urlencode({"language": "Komi", "word": MARKUP, "context": MARKUP})
    for page in ("frames", "words?language=Komi", cell, "table", "history", "part/map", "part/lattice"):
        tree = html.fromstring(served.get(page).text)
        assert not tree.xpath("//img | //script[not(@src)] | //*[@onerror]")
        assert any(MARKUP in text for text in [tree.text_content(), *tree.xpath("//@value | //@data-word")]), page
