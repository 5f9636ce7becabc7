"""The HTTP side of the preview. It answers from the site's map, and never opens a path that a request names."""

import errno
import ipaddress
import json
import mimetypes
import signal
import socket
import socketserver
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from markupsafe import Markup

from accudoc.preview.state import Answer, Preview
from accudoc.preview.watching import Watcher
from accudoc.problems import refusal
from accudoc.settings.project import Project

_FIRST_PORT = 8000
_SCRIPT = Path(__file__).with_name("reload.js")
_BLANK = b'<!doctype html><html lang="en"><meta charset="utf-8"><title>accudoc</title><body></body></html>'
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}  # Windows' registry may say otherwise


class _Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = sys.platform != "win32"
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, host: str, port: int, preview: Preview, names: Sequence[str]) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.preview = preview
        super().__init__((host, port), _Handler)
        self.is_local = ipaddress.ip_address(str(self.server_address[0])).is_loopback
        self.names = {
            name.lower() for name in ("localhost", host, *names, *([socket.gethostname()] if not self.is_local else []))
        }

    def allows(self, header: str) -> bool:
        """A foreign name means that some web page has pointed its own name at this machine."""
        name = header[1:].partition("]")[0] if header.startswith("[") else header.partition(":")[0]
        with suppress(ValueError):
            return ipaddress.ip_address(name).is_loopback or not self.is_local
        return name.lower() in self.names

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):  # a tab was closed
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60

    def do_GET(self) -> None:
        path, preview = unquote(self.path.partition("?")[0]).removeprefix("/"), self.server.preview
        if not self.server.allows(self.headers.get("Host", "")):
            self._send(
                403, "refusal.txt", b"This host name is not allowed. Start the preview with --allow-host NAME.\n"
            )
        elif path == ".accudoc/version":
            self._send(200, "version.txt", preview.version.encode())
        elif path == ".accudoc/reload.js":
            self._send(200, path, _SCRIPT.read_bytes())
        else:
            self._send_from_site(f"{path}index.html" if path.endswith("/") or not path else path)

    do_HEAD = do_GET

    def _send_from_site(self, path: str) -> None:
        answer = self.server.preview.answer(path)
        if not answer.found and not path.endswith(".html") and self.server.preview.answer(f"{path}/index.html").found:
            self._send(302, path, b"", location=f"/{quote(path)}/")
        elif answer.found and answer.content is not None and not path.endswith(".html"):
            self._send(200, path, answer.content)
        else:
            self._send(
                500 if answer.content is None else 200 if answer.found else 404, "page.html", _with_script(answer)
            )

    def _send(self, status: int, name: str, content: bytes, location: str = "") -> None:
        kind = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "application/octet-stream"
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8" if kind.startswith("text/") else kind)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        if location:
            self.send_header("Location", location)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def _with_script(answer: Answer) -> bytes:
    state = {
        "version": answer.version,
        "errors": list(map(str, answer.errors)),
        "warnings": list(map(str, answer.warnings)),
    }
    script = Markup('<script src="/.accudoc/reload.js" data-state="{}"></script>').format(json.dumps(state))
    before, end, after = (_BLANK if answer.content is None else answer.content).rpartition(b"</body>")
    return before + script.encode() + end + after if end else after + script.encode()


def _listen(host: str, port: int | None, preview: Preview, names: Sequence[str]) -> _Server:
    for attempt in [*range(_FIRST_PORT, _FIRST_PORT + 50), 0] if port is None else [port]:
        try:
            return _Server(host, attempt, preview, names)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise refusal(
                    "", None, f"cannot listen on {host}:{attempt}: {error.strerror}. Check --host and --port."
                ) from None
    raise refusal("", None, f"port {port} is in use. Name another, or leave out --port to get the next free one.")


def serve(
    project: Project, host: str, port: int | None, names: Sequence[str], poll: bool, announce: Callable[[str], None]
) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell starts background jobs with it ignored
    preview = Preview(project)
    with suppress(KeyboardInterrupt), _listen(host, port, preview, names) as server:
        threading.Thread(target=Watcher(preview, poll).run, daemon=True).start()
        shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        announce(f"http://{shown}:{server.server_address[1]}/")
        server.serve_forever()
