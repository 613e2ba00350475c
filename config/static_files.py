"""Puts a hash of the static files in their addresses, as in `/static/3f2a9c01b7de/js/site.js`.

A browser then never mixes one release's scripts with another's pages. The hash is a folder and
covers all the files, so that a relative import carries it too, even a computed or circular one.
"""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from whitenoise.middleware import WhiteNoiseMiddleware  # type: ignore[import-untyped]
from whitenoise.storage import CompressedStaticFilesStorage  # type: ignore[import-untyped]

from config import page_files

FOR_EVER = "max-age=31536000, public, immutable"


@cache
def version() -> str:
    """Hash the files' names and contents, which every process of one release shares."""
    found = (each for finder in finders.get_finders() for each in finder.list([]))
    digest = hashlib.sha256()
    for name, path in sorted((name, storage.path(name)) for name, storage in found):
        digest.update(name.encode() + hashlib.sha256(Path(path).read_bytes()).digest())
    return digest.hexdigest()[:12]


def collect() -> None:
    """Collect and compress the files, unless that was done for this version. It takes a second."""
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    if not (stamp.exists() and stamp.read_text() == version()):
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(version())


class HashedStorage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def url(self, name: str | None) -> str:
        """Give the hashed address, but not under DEBUG, where files change as the hall runs."""
        return str(super().url(name if settings.DEBUG else f"{version()}/{name}"))


class ServeStaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Serves each file at its plain address, and for keeps at this version's hashed one."""

    def __call__(self, request: HttpRequest) -> Any:
        path, hashed = request.path_info, f"{self.static_prefix}{version()}/"
        if path.startswith(hashed + page_files.JOINED):
            return _joined_stylesheets(request, path.removeprefix(hashed + page_files.JOINED))
        if path.startswith(hashed):
            plain = self.static_prefix + path.removeprefix(hashed)
            if file := self.find_file(plain) if self.autorefresh else self.files.get(plain):
                response = self.serve(file, request)
                response["Cache-Control"] = FOR_EVER
                return response
        return super().__call__(request)


def _joined_stylesheets(request: HttpRequest, names: str) -> HttpResponse:
    if (joined := page_files.joined(names)) is None:
        return HttpResponseNotFound()
    headers = {"Cache-Control": FOR_EVER, "Vary": "Accept-Encoding"}
    body = joined.plain
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = joined.gzipped, "gzip"
    headers["Content-Length"] = str(len(body))
    return HttpResponse(body, "text/css; charset=utf-8", headers=headers)
