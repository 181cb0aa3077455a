"""Plans that hold still while people pay them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from pubgames.models import Club, Session
from pubgames.money.plan import Line, Plan, clears, fewest_payments, largest_first

from .balances import pay, session_account

Lines = tuple[Line, ...]


def club_plan(club: Club, balances: Mapping[int, int]) -> Plan:
    """The plan that people have begun to pay while it clears the tab, or else a new one."""
    return _held(stored_lines(club), balances)


def session_plan(session: Session) -> Plan:
    """Nothing is stored: taking the session's payments in turn retraces the plans it showed."""
    owed, payments = session_account(session)
    lines: Lines = ()
    for payment in payments:
        if payment.amount > 0:
            shown = lines if clears(lines, owed) else fewest_payments(owed).lines
            lines = less(shown, payment)
        pay(owed, payment)
    return _held(lines, owed)


def leaving_lines(leaver: int, here: Iterable[int], balances: Mapping[int, int]) -> Lines:
    """Payments that square one player with those who are here, the furthest from square first.

    What is due to or from people who are away passes to the first of them.
    """
    due = balances.get(leaver, 0)
    side = 1 if due < 0 else -1
    room = {player: side * balances.get(player, 0) for player in here if player != leaver}
    others = sorted(room, key=lambda player: (-room[player], player))
    left, shares = abs(due), {}
    for player in others:
        shares[player] = min(left, max(room[player], 0))
        left -= shares[player]
    if others:
        shares[others[0]] += left
    return combined(
        Line(leaver, other, share) if due < 0 else Line(other, leaver, share)
        for other, share in shares.items()
    )


def stored_lines(club: Club) -> Lines:
    return tuple(Line(*line) for line in club.plan)


def store(club: Club, lines: Lines) -> None:
    club.plan = [list(line) for line in lines]
    club.save(update_fields=["plan"])


def is_along(lines: Iterable[Line], payment: Line) -> bool:
    """Whether the payment is one of the lines, or a part of one."""
    return any(line[:2] == payment[:2] and 0 < payment.amount <= line.amount for line in lines)


def less(lines: Lines, payment: Line) -> Lines:
    """The lines after a payment. One that is along none of them leaves them as they were."""
    if not is_along(lines, payment):
        return lines
    return combined([*lines, payment._replace(amount=-payment.amount)])


def combined(lines: Iterable[Line]) -> Lines:
    """One line to a pair of players, in the order of a plan."""
    amounts: Counter[tuple[int, int]] = Counter()
    for payer, payee, amount in lines:
        amounts[payer, payee] += amount
    merged = (Line(*pair, amount) for pair, amount in amounts.items() if amount)
    return tuple(sorted(merged, key=largest_first))


def is_direct(lines: Sequence[Line]) -> bool:
    """Whether these could be a plan: nobody both pays and is paid, and no line is spare."""
    payers, payees = {line.payer for line in lines}, {line.payee for line in lines}
    return not payers & payees and len(lines) < len(payers | payees)


def _held(lines: Lines, balances: Mapping[int, int]) -> Plan:
    fewest = fewest_payments(balances)
    if not clears(lines, balances):
        return fewest
    # A part payment can open a shorter way, which is not worth moving anyone's line for.
    return Plan(lines, fewest.proven and len(lines) == len(fewest.lines))
