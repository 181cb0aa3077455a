"""Reads a PDF back, as a viewer would."""

from itertools import combinations

import pypdfium2
from pypdfium2 import raw

from pubgames.printing.document import WIDTH


def pages(pdf):
    return list(pypdfium2.PdfDocument(pdf))


def page_texts(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages(pdf)]


def text(pdf):
    return " ".join(page_texts(pdf))


def finds(pdf, words):
    # PDFium's search matches nothing above U+FFFF in any file, so look in the text it extracts.
    if max(words) > "\uffff":
        return words in text(pdf)
    return any(page.get_textpage().search(words).get_next() for page in pages(pdf))


def picture(pdf, number=0):
    return pages(pdf)[number].render(scale=1.5, grayscale=True).to_pil().tobytes()


def ink(page):
    """The left, top, right and bottom of everything that prints, from the top left corner."""
    return page.render(grayscale=True).to_pil().point(lambda grey: grey < 250).getbbox()


def lines(page):
    """The box and type size of each piece of text, apart from the one-point aids to searching."""
    found = [
        (piece.get_bounds(), piece.get_font_size())
        for piece in page.get_objects([raw.FPDF_PAGEOBJ_TEXT])
    ]
    return [(box, size) for box, size in found if size > 1]


def collisions(page):
    """Neighbouring letters may overhang each other a little, as italics do."""
    return [
        (a, b)
        for (a, _), (b, _) in combinations(lines(page), 2)
        if min(a[2], b[2]) - max(a[0], b[0]) > 1 and min(a[3], b[3]) - max(a[1], b[1]) > 1
    ]


def strays(page, frame_foot):
    """Text that touches or crosses the frame."""
    left = (page.get_width() - WIDTH) / 2 - 2
    return [
        box
        for box, _ in lines(page)
        if box[0] < left or box[2] > page.get_width() - left or box[1] < frame_foot + 2
    ]
