"""The workbench's addresses. Any page takes any action, and answers with itself as it then stands."""

import tempfile
import threading
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from typing import Any
from urllib.parse import quote

from flask import Blueprint, Flask, Response, abort, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from framekit.errors import FramekitError
from framekit.files.places import PRIVATE
from framekit.render.pages import templates
from framekit.workbench.actions import perform
from framekit.workbench.bench import Bench, State
from framekit.workbench.form import Form
from framekit.workbench.guards import MAX_REQUEST, guard
from framekit.workbench.starting import Start
from framekit.workbench.views import asking, frames, results, review, words

View = Callable[[Bench, State, Form], dict[str, Any]]

PAGES: dict[str, tuple[str, View]] = {
    "frames": ("Frames", frames.frames),
    "words": ("Words", words.words),
    "review": ("Review", review.review),
    "ask": ("Chat and speakers", asking.asking),
    "table": ("Table", results.table),
    "map": ("Map and lattice", lambda *_: {}),
    "history": ("History", results.history),
    "study": ("Study", results.study),
}
#: The slower parts of pages, which they fetch when the rest is on show.
_PARTS: dict[str, View] = {
    "map": results.live_map,
    "lattice": results.lattice,
    "sentences": review.sentences,
    "proposals": frames.proposals,
}
_ASSETS = {
    "style.css": ("text/css", ["render/page.css", "render/table.css", "workbench/workbench.css"]),
    "script.js": (
        "text/javascript",
        ["render/table.js", "render/figures.js", "workbench/live.js", "workbench/keys.js"],
    ),
}
_TOO_LARGE = f"That is over the limit of {MAX_REQUEST // 1_000_000} MB, so nothing was changed."
# The report's own scripts run, but not as the workbench's.
_REPORT_POLICY = "sandbox allow-scripts allow-downloads; frame-ancestors 'none'"


class Site:
    """The study that is open, if there is one yet."""

    def __init__(self, path: Path | None, output: Path | None, encoding: str | None) -> None:
        self.path, self.output, self.encoding, self.lock = path, output, encoding, threading.Lock()
        self.bench = Bench(path, output, encoding) if path and path.exists() else None

    def start(self, start: Start) -> None:
        with self.lock:
            self.bench = self.bench or Bench(start.write(), self.output, self.encoding)

    def opened(self) -> tuple[Bench, State]:
        return (self.bench, state) if self.bench and (state := self.bench.state()) else abort(404)


def make_app(site: Site, key: str, port: int) -> Flask:
    app, pages = Flask(__name__, static_folder=None), Blueprint("pages", __name__, url_prefix=f"/{key}")
    guard(app, key, port)

    @pages.route("/", methods=["GET", "POST"])
    def start() -> ResponseReturnValue:
        begun, error, forecast = Start(site.path, {}), "", None
        try:
            if request.method == "POST" and not site.bench:
                begun = Start(site.path, request.form.to_dict())
                forecast = begun.forecast()
                if request.form.get("do") == "start":
                    site.start(begun)
        except (FramekitError, OSError, RequestEntityTooLarge) as fault:
            error = _message(fault)
        if site.bench:
            return redirect("frames", 303)
        return _render("start", title="A new study", start=begun, forecast=forecast, error=error), 400 if error else 200

    @pages.route(f"/<any({', '.join(PAGES)}):name>", methods=["GET", "POST"])
    def page(name: str) -> ResponseReturnValue:
        if not (bench := site.bench):
            return redirect("./", 303)
        asked, error, status = Form(request.args, hurried=request.method == "POST"), "", 200
        if asked.hurried:
            try:
                asked.change = perform(bench, Form(request.form, request.files))
                asked.after = request.form["do"]
            except (FramekitError, OSError, RequestEntityTooLarge) as fault:
                error, status = _message(fault), 413 if isinstance(fault, RequestEntityTooLarge) else 400
        values = {"bench": bench, "pages": PAGES, "page": name, "title": PAGES[name][0], "version": bench.version()}
        try:
            if state := bench.state():
                values |= results.around(state, asked.change) | PAGES[name][1](bench, state, asked)
        except FramekitError as fault:
            state, error = None, error or str(fault)
        if not state:
            name, values = "waiting", values | results.settings(bench)
        return _render(name, state=state, error=error, **values), status

    @pages.get(f"/part/<any({', '.join(_PARTS)}):name>")
    def part(name: str) -> str:
        bench, state = site.opened()
        return _render(f"part_{name}", state=state, **_PARTS[name](bench, state, Form(request.args)))

    @pages.get("/status")
    def status() -> ResponseReturnValue:
        return results.status(site.bench) if site.bench else {}

    @pages.get("/form.<any(html, xlsx):suffix>")
    def form(suffix: str) -> Response:
        bench, state = site.opened()
        with tempfile.TemporaryDirectory(dir=bench.folder / PRIVATE) as scratch:
            path = asking.write_form(bench, state, Form(request.args), Path(scratch), suffix)
            sent = Response(path.read_bytes(), mimetype="application/octet-stream")
        sent.headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(path.name)}"
        return sent

    @pages.get("/report")
    def report() -> Response:
        bench, _ = site.opened()
        if not ((path := bench.runner.report) and path.is_file()):
            abort(404)
        return Response(path.read_bytes(), mimetype="text/html", headers={"Content-Security-Policy": _REPORT_POLICY})

    @pages.get("/<any('style.css', 'script.js'):name>")
    def asset(name: str) -> Response:
        kind, parts = _ASSETS[name]
        paths = (resources.files("framekit") / part.replace("/", "/templates/") for part in parts)
        return Response("\n".join(path.read_text("utf-8") for path in paths), mimetype=kind)

    @pages.errorhandler(FramekitError)
    def refuse(error: FramekitError) -> Response:
        return Response(f"{error}\n", 400, mimetype="text/plain")

    app.register_blueprint(pages)
    return app


def _render(template: str, **values: Any) -> str:
    return templates("framekit.workbench").get_template(f"{template}.html").render(**values)


def _message(fault: Exception) -> str:
    return _TOO_LARGE if isinstance(fault, RequestEntityTooLarge) else str(fault)
