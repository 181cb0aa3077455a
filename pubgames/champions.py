"""Who has earned the right to show a symbol."""

from collections.abc import Iterable

from django.db.models import Q

from pubgames.models import Game, Player, Seat


def past_winners(game: Game, players: Iterable[Player]) -> set[int]:
    """The ids of those who had won at 421 before this game: by session date, then by number."""
    players = list(players)
    day = game.session.day
    earlier = Q(game__session__day__lt=day) | Q(
        game__session__day=day, game__number__lt=game.number
    )
    wins = Seat.objects.filter(earlier, player__in=players, place=1, game__void=False)
    return {
        *wins.values_list("player", flat=True).distinct(),
        *(p.pk for p in players if p.past_wins),
    }
