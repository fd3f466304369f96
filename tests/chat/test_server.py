import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from framekit import read_table

pytest.importorskip("openai")
KEY = "sk-only-for-this-test"


@pytest.fixture
def server(model_reply, monkeypatch):
    """A mock on the loopback. ``script`` holds a status or a change of the reply for each coming request."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            mock.seen.append((self.headers, sent["messages"][0]["content"]))
            action = mock.script.pop(0) if mock.script else str
            if isinstance(action, int):
                status, body = action, {"error": {"message": f"no luck with {self.headers['Authorization']}"}}
            else:
                message = {"role": "assistant", "content": action(model_reply(mock.seen[-1][1]))}
                status, body = 200, {"choices": [{"index": 0, "message": message, "finish_reason": "length"}]}
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("retry-after-ms", "1")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    monkeypatch.setenv("FRAMEKIT_CHAT_KEY", KEY)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.seen, mock.script = [], []
        threading.Thread(target=mock.serve_forever, args=[0.01]).start()
        yield mock
        mock.shutdown()


@pytest.fixture
def run(cli, wet, tmp_path, server):
    def fill(model="big", **options):
        url = f"http://127.0.0.1:{server.server_port}/v1"
        asked = ["--chat", tmp_path / "chat", "--chat-url", url, "--chat-model", model]
        return cli("fill", wet, "--lang", "et", *asked, "-o", tmp_path / "et.tsv", **options)

    return fill


def test_it_says_what_it_sends_retries_and_asks_nothing_twice(run, server, tmp_path):
    server.script = [429, 503, lambda reply: reply[:-40]]
    assert re.search(r"Sending 1 prompt of [\d,]+ characters in all to big at 127", run().stderr)
    assert {cell.source for *_, cell in read_table(tmp_path / "et.tsv").cells()} == {"big"}
    assert len(server.seen) == 4 and "wet cloth" not in server.seen[-1][1]
    assert server.seen[0][0]["Authorization"] == f"Bearer {KEY}"
    assert "Sending" not in run().stderr and len(server.seen) == 4
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.rglob("*.*"))


def test_a_run_that_was_stopped_goes_on(run, server, tmp_path):
    server.script = [lambda reply: reply[:-40], 401]
    said = run(fails=True).stderr
    assert "FRAMEKIT_CHAT_KEY" in said and KEY not in said
    run()
    assert [text for _, text in server.seen[1:]] == [server.seen[1][1]] * 2
    assert read_table(tmp_path / "et.tsv").summary()["basis"]["chat"] == 8


def test_another_services_key_is_not_sent(run, server, monkeypatch):
    monkeypatch.delenv("FRAMEKIT_CHAT_KEY")
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_ADMIN_KEY"):
        monkeypatch.setenv(name, "private")
    run()
    assert "private" not in str(server.seen[0][0])


def test_a_weak_model_is_asked_no_more_and_a_better_one_is(run, server, tmp_path):
    server.script = [lambda reply: re.sub(r"=\d", "=9", reply)]
    for _ in range(2):
        assert "small is too weak" in run("small").stderr
    assert len(server.seen) == 1 and not (tmp_path / "et.tsv").exists()
    run()
    assert read_table(tmp_path / "et.tsv").summary()["basis"]["chat"] == 8
