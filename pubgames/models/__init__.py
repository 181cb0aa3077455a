from .club import Club, Link, Player, Receipt
from .derived import Ante, Payout, Penalty, Pot, Round, Turn
from .game import Entry, Game, Seat, Session
from .payment import Payment

__all__ = [
    "Ante",
    "Club",
    "Entry",
    "Game",
    "Link",
    "Payment",
    "Payout",
    "Penalty",
    "Player",
    "Pot",
    "Receipt",
    "Round",
    "Seat",
    "Session",
    "Turn",
]
