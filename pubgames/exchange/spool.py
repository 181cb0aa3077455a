"""A list kept on disk, for what has been checked and is waiting to be stored."""

import pickle
from collections.abc import Iterator
from typing import IO, Generic, TypeVar

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """Its file is a private temporary one, so it unpickles only what it pickled itself."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._length = 0

    def add(self, item: Item) -> None:
        pickle.dump(item, self._file, pickle.HIGHEST_PROTOCOL)
        self._length += 1

    def __iter__(self) -> Iterator[Item]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._length))
