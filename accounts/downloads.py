"""Sends a file to a player while it is being made, so that its size costs no memory."""

from collections.abc import AsyncIterator, Iterable, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import compress_sequence

CHUNK_BYTES = 64 * 1024


def stream(
    request: HttpRequest, text: Iterable[str], *, filename: str, content_type: str
) -> StreamingHttpResponse:
    """Return a response that reads `text`, which may use the database, a chunk at a time."""
    chunks = _in_chunks(text)
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        # GZipMiddleware would make each chunk of an asynchronous stream a gzip file of its own,
        # and some clients read only the first.
        chunks = compress_sequence(chunks, max_random_bytes=100)
        headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    # Django reads the whole of an iterator first, unless it is of its server's own kind.
    content = _asynchronously(chunks) if isinstance(request, ASGIRequest) else chunks
    return StreamingHttpResponse(content, content_type=content_type, headers=headers)


def _in_chunks(text: Iterable[str]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in text:
        chunk += piece.encode()
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


async def _asynchronously(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Yield the chunks, each made on the request's own thread, which has its connection."""
    next_chunk = sync_to_async(lambda: next(chunks, None))
    while (chunk := await next_chunk()) is not None:
        yield chunk
