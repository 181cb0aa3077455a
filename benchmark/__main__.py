"""Build the clubs, take the measures and print the table. Exits 1 if a target is missed."""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from . import crowd, hogs, measures
from .bench import Bench
from .clubs import OLD, USUAL, YOUNG, write_club
from .measures import Row

LONGEST_GAME, LARGEST_UPLOAD = 833, 30_000  # rounds, just within the limits


def exporting(bench: Bench) -> Iterator[Row]:
    return measures.growth("export", lambda size: bench.site(size).export_club(bench.club(size)))


def memory(bench: Bench) -> Iterator[Row]:
    phone = bench.phone(USUAL)
    phone.same_again()
    phone.turn()  # for the page that changes it
    return measures.in_ordinary_use(bench.served(USUAL), phone, bench.file(USUAL))


def in_a_crowd(bench: Bench) -> Iterator[Row]:
    tables = [bench.phone(USUAL).upload(bench.file(YOUNG)) for _ in range(crowd.TABLES)]
    return measures.in_a_crowd(bench.served(USUAL), tables)


def beside_hogs(bench: Bench) -> Iterator[Row]:
    awkward = bench.add_club(OLD, hogs.write_awkward_club(bench.folder / "awkward.json"))
    neighbour = bench.add_club(OLD, bench.file(YOUNG))
    long = bench.add_club(OLD, write_club(bench.folder / "long.json", LONGEST_GAME, LONGEST_GAME))
    site, upload = bench.served(OLD), bench.file(LARGEST_UPLOAD)
    turns = hogs.beside_slow_work(site, bench.club(OLD), upload, awkward, long, neighbour)
    yield measures.slowest_turn("the largest downloads, imports and logs", turns)
    yield measures.slowest_turn("1,000 silent sockets", hogs.beside_silent_sockets(site, neighbour))


GROUPS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "import": lambda bench: measures.growth("import", bench.import_club),
    "export": exporting,
    "pages": lambda bench: measures.against_a_young_club(bench.phone(USUAL), bench.phone(YOUNG)),
    "browser": lambda bench: measures.in_a_browser(bench.served(USUAL).port, bench.club(USUAL)),
    "memory": memory,
    "crowd": in_a_crowd,
    "hogs": beside_hogs,
}


def chosen_groups() -> list[str]:
    parser = ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; with none, all")
    named = parser.parse_args().groups
    if unknown := [name for name in named if name not in GROUPS]:
        parser.error(f"there is no group {unknown[0]}. Choose from {', '.join(GROUPS)}.")
    return [name for name in GROUPS if name in named or not named]


def main() -> bool:
    groups = chosen_groups()
    print("| What | Figure | Target | Measured |\n|---|---|---|---|", flush=True)
    missed = False
    with TemporaryDirectory() as folder, ExitStack() as stack:
        bench = Bench(Path(folder), stack)
        for group in groups:
            for what, figure, most, unit, detail in GROUPS[group](bench):
                shown = f"{figure:.3g}{unit}" + (" **missed**" if figure > most else "")
                print(f"| {what} | {shown} | {most:g}{unit} | {detail} |", flush=True)
                missed |= figure > most
    return missed


sys.exit(main())
