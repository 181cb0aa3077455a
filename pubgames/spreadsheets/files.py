"""Getting a table out of a CSV, an XLSX or pasted cells."""

import csv
import io
import json
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZipFile

import regex
from django.utils.text import format_lazy
from django.utils.translation import gettext as _, gettext_lazy

from pubgames import limits

from .table import TOO_MANY, BadSpreadsheet, Table, table_of

ENCODINGS = ("cp1252", "cp1251", "mac_roman", "cp1250", "cp932", "gb18030")
GUESSED = ENCODINGS[:3]  # the rest must be chosen
# What text looks like in the wrong encoding. Detectors need more prose than a few names give.
ODD = regex.compile(
    r"\ufffd|[\p{Ll}\p{Lu}][\p{Lu}--\p{ASCII}]\p{Ll}|\p{Ll}[\p{Lu}--\p{ASCII}]|[\p{Latin}--\p{ASCII}]{3}"
    r"|\p{Latin}\p{Cyrillic}|\p{Cyrillic}\p{Latin}|\p{L}[[\p{S}\p{P}]--[\p{ASCII}’]]\p{L}",
    regex.VERSION1,
)
SAMPLE = 20_000  # bytes
MOST_ROWS_READ, MOST_CELLS_READ = 1_100_000, 20_000_000  # with the empty ones, of an XLSX
TOO_BIG = format_lazy(
    gettext_lazy("The file is too big: the most is {most} MB."),
    most=limits.SPREADSHEET_BYTES // 10**6,
)
UNREADABLE = gettext_lazy(
    "This cannot be read as a spreadsheet. Save it as CSV or XLSX, and try again."
)


class Opened(NamedTuple):
    table: Table
    pages: list[str]  # of an XLSX
    page: int = 0
    encoding: str = ""  # unless it is Unicode


def open_table(raw: bytes, page: int | None = None, encoding: str = "") -> Opened:
    if len(raw) > limits.SPREADSHEET_BYTES:
        raise BadSpreadsheet(TOO_BIG)
    if raw.startswith(b"PK\x03\x04"):
        return _open_xlsx(raw, page)
    text, encoding = _decoded(raw, encoding)
    if "\x00" in text:
        raise BadSpreadsheet(UNREADABLE)
    try:
        return Opened(table_of(_rows(text, _separator(text))), [], encoding=encoding)
    except csv.Error:
        raise BadSpreadsheet(UNREADABLE) from None


def _decoded(raw: bytes, encoding: str) -> tuple[str, str]:
    try:
        return raw.decode(json.detect_encoding(raw)), ""
    except UnicodeDecodeError:
        lines = b" ".join(line for line in raw.split(b"\n") if not line.isascii())[:SAMPLE]
        odd = {each: len(ODD.findall(lines.decode(each, "replace"))) for each in GUESSED}
        encoding = encoding or min(odd, key=odd.__getitem__)
        return raw.decode(encoding, "replace"), encoding


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator)


def _separator(text: str) -> str:
    """A comma comes last, since it may also be in every amount."""
    start = text.lstrip()[:SAMPLE]
    split = {each: sum(len(row) > 1 for row in _rows(start, each)) for each in "\t;|,"}
    return next(each for each, rows in split.items() if rows >= 0.8 * max(split.values()))


def _open_xlsx(raw: bytes, page: int | None) -> Opened:
    from openpyxl import load_workbook  # it takes a fifth of a second, and is seldom needed

    try:
        if (
            sum(part.file_size for part in ZipFile(io.BytesIO(raw)).infolist())
            > limits.SPREADSHEET_UNPACKED
        ):
            most = limits.SPREADSHEET_UNPACKED // 10**6
            raise BadSpreadsheet(
                _("This unpacks to more than {most} MB, which is too big.").format(most=most)
            )
        with warnings.catch_warnings(action="ignore"):  # of styles and such that it skips
            book = load_workbook(io.BytesIO(raw), read_only=True, data_only=True, keep_links=False)
            with closing(book):
                pages = book.worksheets[: limits.SPREADSHEET_PAGES]
                page = page if page is not None and page < len(pages) else _first_table(pages)
                return Opened(table_of(_cells(pages[page])), [each.title for each in pages], page)
    except BadSpreadsheet:
        raise
    except Exception as error:  # a damaged file can make openpyxl raise nearly anything
        raise BadSpreadsheet(UNREADABLE) from error


def _first_table(pages: list[Any]) -> int:
    def has_one(page: Any) -> bool:
        return sum(sum(map(bool, row)) > 1 for row in islice(_cells(page), 100)) > 1

    return next((place for place, page in enumerate(pages) if has_one(page)), 0)


def _cells(page: Any) -> Iterator[list[str]]:
    page.reset_dimensions()  # some programs write them wrongly
    read = 0
    for count, row in enumerate(page.iter_rows(values_only=True)):
        if (read := read + len(row)) > MOST_CELLS_READ or count > MOST_ROWS_READ:
            raise BadSpreadsheet(TOO_MANY)
        yield ["" if value is None else _text(value) for value in row]


def _text(value: object) -> str:
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if not isinstance(value, float):
        return str(value)
    whole, _, fraction = f"{value:.6f}".rstrip("0").partition(".")
    # With three decimals, the point could pass for a mark of thousands.
    return f"{whole}.{fraction}{'0' * (len(fraction) == 3)}" if fraction else whole
