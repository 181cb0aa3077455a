"""The paper that cards and sheets share: awning, frame, masthead and page numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from threading import Lock

from django.utils.translation import get_language, gettext as _
from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from pubgames.printing import artwork, flow
from pubgames.printing.data import Dice, Paper
from pubgames.printing.labels import fit
from pubgames.printing.pen import CENTRE, LEFT, RIGHT, WHITE, Pen
from pubgames.printing.typefaces import embedded

rl_config.useA85 = 0  # the streams are smaller, and much quicker to write

WIDTH = 504.0  # of everything inside the frame
_INSET = 15.0
_AWNING = 22
_SIZES = {"A4": A4, "Letter": LETTER}
# A4's frame fits on Letter with a quarter inch to spare, aligned to the top, middle or bottom.
_FRAME_HEIGHTS = {"A4": 704.0, "Letter": 732.0}
_FIRST_TOP, _LATER_TOP, _FOOT = 92.0, 62.0, 15.0
_SIDE = 104.0  # for the dice on one side of the title, and the date on the other

_one_at_a_time = Lock()  # reportlab's fonts keep state while a file is written


@dataclass(frozen=True)
class Masthead:
    title: str
    club: str
    dice: Dice
    date: str  # left empty, it is a dotted line
    details: tuple[str, ...] = ()
    royale_die: int | None = None


def paginate(blocks: Sequence[flow.Block], paper: Paper) -> list[list[flow.Block]]:
    return flow.paginate(blocks, _room(paper, _FIRST_TOP), _room(paper, _LATER_TOP))


def write(masthead: Masthead, paper: Paper, layout: Callable[[], list[flow.Block]]) -> bytes:
    with _one_at_a_time:
        pages = paginate(layout(), paper)
        file = BytesIO()
        canvas = _canvas(file, masthead, paper)
        pen = Pen(canvas)
        for number, blocks in enumerate(pages, 1):
            _frame(pen, paper)
            if number == 1:
                _masthead(pen, masthead)
            else:
                _running_head(pen, masthead)
            top = _FIRST_TOP if number == 1 else _LATER_TOP
            flow.draw_page(pen, blocks, top, _room(paper, top))
            if len(pages) > 1:
                _page_number(
                    pen,
                    _("Page {number} of {count}").format(number=number, count=len(pages)),
                    paper,
                )
            canvas.showPage()
        canvas.save()
        return file.getvalue()


def single_page(wide: float, layout: Callable[[], list[flow.Block]]) -> bytes:
    """A page with no frame, as tall as its blocks."""
    with _one_at_a_time:
        blocks, file = layout(), BytesIO()
        high, font = flow.height(blocks), embedded("Gelasio-Regular")
        canvas = Canvas(file, (wide, high), initialFontName=font.fontName)
        pen = Pen(canvas)
        pen.path(f"1 0 0 -1 0 {high} cm")
        flow.draw_page(pen, blocks, 0, high)
        canvas.save()
        return file.getvalue()


def _room(paper: Paper, top: float) -> float:
    return _FRAME_HEIGHTS[paper] - top - _FOOT


def _canvas(file: BytesIO, masthead: Masthead, paper: Paper) -> Canvas:
    font = embedded("Gelasio-Regular")
    canvas = Canvas(file, _SIZES[paper], initialFontName=font.fontName, lang=get_language())
    title = ", ".join(filter(None, (masthead.title, masthead.club, masthead.date)))
    canvas.setTitle(title.encode(errors="ignore").decode())
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("pubgames")
    return canvas


def _frame(pen: Pen, paper: Paper) -> None:
    """Draws the frame, and leaves the origin at its top, on the left edge of the contents."""
    (page_wide, page_high), high = _SIZES[paper], _FRAME_HEIGHTS[paper]
    wide = WIDTH + 2 * _INSET
    pen.path(f"1 0 0 -1 {(page_wide - WIDTH) / 2:.2f} {(page_high + high) / 2:.2f} cm")
    with pen.moved(-_INSET, 0):
        artwork.awning(pen, wide, _AWNING)
        pen.box(0, 0, wide, high, 1.2)
        pen.box(4.5, _AWNING + 6, wide - 9, high - _AWNING - 10.5, 0.4)


def _masthead(pen: Pen, masthead: Masthead) -> None:
    for index, face in enumerate(masthead.dice):
        with pen.moved(_SIDE / 2 + (index - 1) * 26, 58 if index == 1 else 61, 1, index * 10 - 10):
            artwork.die(pen, face, 0, 0, 23, solid=index == masthead.royale_die)
    middle = WIDTH - 2 * _SIDE - 12
    pen.text(masthead.title, WIDTH / 2, 50, "BoldItalic", 27, CENTRE, room=middle)
    club = fit(masthead.club, "Bold", 11.5, middle)
    if len(club.lines) > 1:
        club = fit(masthead.club, "Bold", 9, middle, lines=1)
    pen.name(club, WIDTH / 2, 78 - club.height / 2)
    _date(pen, masthead)


def _date(pen: Pen, masthead: Masthead) -> None:
    x = WIDTH - _SIDE / 2
    details = [fit(detail, "Regular", 9, _SIDE) for detail in masthead.details]
    top = 60 - (14 + sum(label.height for label in details)) / 2
    if masthead.date:
        pen.text(masthead.date, x, top + 6, "Italic", 11, CENTRE, room=_SIDE)
    else:
        end = pen.text(_("Date") + " ", WIDTH - _SIDE + 8, top + 6, "Italic", 10)
        pen.dots(end, top + 10, WIDTH - end)
    top += 14
    for label in details:
        top = pen.label(label, x, top)


def _running_head(pen: Pen, masthead: Masthead) -> None:
    pen.text(masthead.title, 0, 45, "BoldItalic", 14, LEFT, room=140)
    club = fit(masthead.club, "Bold", 9.5, WIDTH - 300)
    pen.name(club, WIDTH / 2, 45 - club.height / 2)
    when = " · ".join(filter(None, (masthead.date, *masthead.details[:1])))
    pen.text(when, WIDTH, 45, "Italic", 9.5, RIGHT, room=140)


def _page_number(pen: Pen, text: str, paper: Paper) -> None:
    middle = _FRAME_HEIGHTS[paper] - 6.5
    pen.fill(WIDTH / 2 - 32, middle - 2, 64, 5, WHITE)
    pen.text(text, WIDTH / 2, middle, "Italic", 7.5, CENTRE)
