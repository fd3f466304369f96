"""Who may talk to the workbench, and what its pages may do."""

import secrets

from flask import Flask, Response, request

HOST = "127.0.0.1"
MAX_REQUEST = 20_000_000
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def guard(app: Flask, key: str, port: int) -> None:
    """Refuse a request that lacks the ``key``, is meant for another host, or is sent by another site's page."""
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}
    app.config |= {"MAX_CONTENT_LENGTH": MAX_REQUEST, "MAX_FORM_MEMORY_SIZE": MAX_REQUEST, "MAX_FORM_PARTS": 5000}

    @app.before_request
    def check() -> Response | None:
        host = request.headers.get("Host", "").lower()
        own = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        sent_by = request.headers.get("Sec-Fetch-Site", "same-origin") if request.method == "POST" else "same-origin"
        given = request.path.removeprefix("/").partition("/")[0]
        if host in hosts and own and sent_by == "same-origin" and secrets.compare_digest(given.encode(), key.encode()):
            return None
        return Response("Open the whole address that framekit open printed.\n", 403, mimetype="text/plain")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers.update(_HEADERS)
        return response
