"""A one-page PDF as a PNG. PDFium runs as a child, or the server would keep 20 MB for good."""

import subprocess
import sys

SCALE = 2  # pixels to a point


def png_of(pdf: bytes) -> bytes:
    child = [sys.executable, "-P", __file__]
    return subprocess.run(child, input=pdf, stdout=subprocess.PIPE, timeout=60, check=True).stdout


if __name__ == "__main__":
    import pypdfium2

    page = pypdfium2.PdfDocument(sys.stdin.buffer.read())[0]
    page.render(scale=SCALE).to_pil().save(sys.stdout.buffer, "PNG", compress_level=3)
