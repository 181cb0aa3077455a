"""The clubs and their servers, each made when a measure first asks for it."""

from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import mkdtemp

from .clubs import write_club
from .installation import Club, Site
from .phone import Phone


class Bench:
    """Each size of club has a file, and a site of its own."""

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self.folder, self._stack = folder, stack
        self._sites: dict[int, Site] = {}
        self._clubs: dict[int, Club] = {}

    def file(self, size: int) -> Path:
        file = self.folder / f"{size}.json"
        return file if file.exists() else write_club(file, size)

    def site(self, size: int) -> Site:
        if size not in self._sites:
            self._sites[size] = self._stack.enter_context(closing(Site(self.folder / str(size))))
        return self._sites[size]

    def import_club(self, size: int) -> float:
        """Always into an empty site. The first is the one that the other measures use."""
        spare = size in self._clubs
        site = Site(Path(mkdtemp(dir=self.folder)) / "data") if spare else self.site(size)
        club, seconds = site.import_club(self.file(size))
        self._clubs.setdefault(size, club)
        return seconds

    def club(self, size: int) -> Club:
        if size not in self._clubs:
            self.import_club(size)
        return self._clubs[size]

    def add_club(self, size: int, file: Path) -> Club:
        """Another club, beside the one of this size."""
        self.club(size)
        return self.site(size).import_club(file)[0]

    def served(self, size: int) -> Site:
        self.club(size)
        site = self.site(size)
        if not site.server:
            site.serve()
        return site

    def phone(self, size: int) -> Phone:
        return Phone(self.served(size).port, self.club(size).scorer_link)
