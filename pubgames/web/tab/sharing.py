"""A night's result and who pays whom, as text for a group chat."""

from collections.abc import Iterator, Mapping, Sequence

from django.utils.dateformat import format as format_date

from pubgames.models import Club, Player, Session
from pubgames.money.amounts import format_amount
from pubgames.money.plan import Line
from pubgames.tab.balances import session_nets


def share_text(
    club: Club,
    session: Session | None,
    heading: str,
    lines: Sequence[Line],
    players: Mapping[int, Player],
) -> str:
    result = list(_result(club, session, players)) if session else []
    payments = [_payment(club, line, players) for line in lines]
    plan = [heading, *payments] if payments else ["Everyone is square."]
    return "\n".join([club.name, *result, "", *plan])


def _result(club: Club, session: Session, players: Mapping[int, Player]) -> Iterator[str]:
    nets = session_nets(session, with_cash=True)
    if nets:
        yield format_date(session.day, "l j F")
    for pk in sorted(nets, key=lambda pk: (-nets[pk], players[pk].key)):
        yield f"{players[pk]} {format_amount(nets[pk], club.currency, sign=True)}"


def _payment(club: Club, line: Line, players: Mapping[int, Player]) -> str:
    payer, payee = players[line.payer], players[line.payee]
    how = f" ({payee.how_to_pay})" if payee.how_to_pay else ""
    return f"{payer} pays {payee} {format_amount(line.amount, club.currency)}{how}"
