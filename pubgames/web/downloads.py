"""Large files. Each is written to disk first, so that a slow phone holds no thread or memory."""

from collections.abc import Callable
from contextlib import nullcontext
from gzip import GzipFile
from tempfile import TemporaryFile

from django.http import FileResponse, HttpRequest

Write = Callable[[str], object]


def download(
    request: HttpRequest, name: str, kind: str, fill: Callable[[Write], object]
) -> FileResponse:
    packed = "gzip" in request.headers.get("Accept-Encoding", "")
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with GzipFile("", "wb", 4, file) if packed else nullcontext(file) as out:
        fill(lambda text: out.write(text.encode()))
    file.seek(0)
    headers = {"Vary": "Accept-Encoding"} | ({"Content-Encoding": "gzip"} if packed else {})
    response = FileResponse(
        file, as_attachment=True, filename=name, content_type=kind, headers=headers
    )
    response.block_size = 256_000  # each block passes from one thread to another
    return response
