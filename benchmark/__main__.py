"""Build the clubs, take every measure and print the table. Exits 1 if a target is missed."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from . import crowd, measures
from .clubs import write_club
from .installation import Site
from .measures import Row
from .phone import Phone

YOUNG, USUAL, OLD = SIZES = (100, 10_000, 100_000)


def measure(folder: Path, stack: ExitStack) -> Iterator[Row]:
    sites = {size: stack.enter_context(closing(Site(folder / str(size)))) for size in SIZES}
    files = {size: write_club(folder / f"{size}.json", size) for size in SIZES}
    clubs, imports = {}, {}
    for size, site in sites.items():
        clubs[size], imports[size] = site.import_club(files[size])
    yield from measures.growth("import", *(imports[n] for n in SIZES[::-1]))
    yield from measures.growth("export", *(sites[n].export_club(clubs[n]) for n in SIZES[::-1]))

    usual = sites[USUAL]
    marathon, _ = usual.import_club(write_club(folder / "long.json", YOUNG, measures.LONG_GAMES))
    tables = [usual.import_club(files[YOUNG])[0] for _ in range(crowd.TABLES)]
    for site in sites.values():
        site.serve()
    phones = {size: Phone(sites[size].port, clubs[size].scorer_link) for size in SIZES}
    yield from measures.against_the_baseline(phones[USUAL])
    yield from measures.against_a_young_club(phones[OLD], phones[YOUNG])
    yield from measures.in_a_long_game(usual.port, marathon)
    yield from measures.page_weight(usual.port, clubs[USUAL])
    yield from measures.at_rest(usual, phones[USUAL])
    yield from measures.in_a_crowd(usual.port, tables)


def main() -> bool:
    print("| What | Figure | Target | Measured |\n|---|---|---|---|", flush=True)
    missed = False
    with TemporaryDirectory() as folder, ExitStack() as stack:
        for what, figure, most, unit, detail in measure(Path(folder), stack):
            shown = f"{figure:.3g}{unit}" + (" **missed**" if figure > most else "")
            print(f"| {what} | {shown} | {most:g}{unit} | {detail} |", flush=True)
            missed |= figure > most
    return missed


sys.exit(main())
