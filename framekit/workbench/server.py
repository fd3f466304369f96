"""Serving the workbench on this machine alone."""

import logging
import secrets
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Self

from waitress.server import create_server

from framekit import files
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.workbench.app import Site, make_app
from framekit.workbench.guards import HOST, MAX_REQUEST


class Workbench:
    """A study at an ``address``, or else a page that starts one. Port 0 takes any that is free."""

    def __init__(self, study: StrPath | None = None, output: StrPath | None = None, *, port: int = 0) -> None:
        try:
            listening = socket.create_server((HOST, port))
        except OSError as error:
            raise FramekitError(f"Port {port} cannot be used. Choose another, or leave --port out.") from error
        key, port = secrets.token_urlsafe(18), listening.getsockname()[1]
        self.address = f"http://{HOST}:{port}/{key}/"
        try:
            self.site = Site(Path(study) if study else None, Path(output) if output else None, files.stated_encoding())
        except BaseException:
            listening.close()
            raise
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        # Somewhat larger requests are let in, so that they can be refused with a page.
        self._server = create_server(
            make_app(self.site, key, port), sockets=[listening], threads=8, max_request_body_size=8 * MAX_REQUEST
        )

    @property
    def is_behind(self) -> bool:
        """Whether the report lacks some decisions."""
        return bool(self.site.bench and not self.site.bench.runner.is_finished)

    def show(self) -> None:
        # Some browsers keep their caller waiting.
        threading.Thread(target=webbrowser.open, args=(self.address,), daemon=True).start()

    def serve(self) -> None:
        """Answer requests until Ctrl+C."""
        # A decision waits for the interpreter after each read and write, while another thread seeks the map.
        sys.setswitchinterval(0.0005)
        self._server.run()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.site.bench:
            self.site.bench.runner.close()
        self._server.close()
