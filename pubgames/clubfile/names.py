"""The names in a club file. Capitals, spacing and the encoding of accents make no difference."""

from django.utils.translation import gettext as _

from pubgames.text import name_key

from . import shapes
from .faults import BadFile, Where, shaped, shown


class Names:
    def __init__(self, listed: list[str]) -> None:
        self._listed = set(listed)
        self._by_key: dict[str, str] = {}
        for index, name in enumerate(listed):
            if other := self._by_key.get(name_key(name)):
                why = _(
                    "{given} is the same name as players[{index}], since capitals, spacing and"
                    " the encoding of accents make no difference."
                ).format(given=shown(name), index=listed.index(other))
                raise BadFile(("players", index, "name"), why)
            self._by_key[name_key(name)] = name

    def mention(self, spelling: object, where: Where) -> str:
        if isinstance(spelling, str) and spelling in self._listed:
            return spelling
        name = self.known_as(shaped(shapes.NAME, spelling, where))
        if name not in self._listed:
            why = _("{given} is not among the club's players.").format(given=shown(name))
            raise BadFile(where, why)
        return name

    def known_as(self, spelling: str) -> str:
        """For results, where a name that nobody has is only a difference."""
        if spelling in self._listed:
            return spelling
        return self._by_key.get(name_key(spelling), spelling)
