"""What everyone is owed, by player id. A balance is negative for someone who owes."""

from pubgames.models import Club, Payment, Session, sql
from pubgames.money.plan import Line

# One statement, so that the balances sum to zero even while another phone writes.
WON_AND_PAID = """
    SELECT '', id, id, (
        SELECT CAST(COALESCE(SUM(on_tab), 0) AS bigint) FROM pubgames_seat WHERE player_id = p.id
    ) FROM pubgames_player p WHERE club_id = %s
    UNION ALL
    SELECT kind, payer_id, payee_id, CAST(SUM(amount) AS bigint) FROM pubgames_payment
    WHERE club_id = %s AND voided_at IS NULL GROUP BY payer_id, payee_id, kind
"""
WON_IN_SESSION = """
    SELECT player_id, CAST(SUM(net) AS bigint)
    FROM pubgames_game g JOIN pubgames_seat ON game_id = g.id
    WHERE session_id = %s AND sat AND NOT void AND (NOT cash OR %s) GROUP BY player_id
"""


def credit(kind: str, amount: int) -> int:
    """What a payment of this kind adds to its payer's balance, and takes from its payee's."""
    return -amount if kind == Payment.Kind.IOU else amount


def balances(club: Club) -> dict[int, int]:
    rows = sql.fetch(WON_AND_PAID, [club.pk, club.pk])
    owed = {player: won for kind, player, _, won in rows if not kind}
    for kind, payer, payee, amount in rows:
        if kind:
            pay(owed, Line(payer, payee, credit(kind, amount)))
    return owed


def session_nets(session: Session, with_cash: bool = False) -> dict[int, int]:
    """For everyone who sat in a game of it that counts."""
    return dict(sql.fetch(WON_IN_SESSION, [session.pk, with_cash]))


def session_account(session: Session) -> tuple[dict[int, int], list[Line]]:
    """Its nets, and the payments towards them, oldest first. An IOU is one of less than nothing."""
    nets, whole_tab = session_nets(session), balances(session.club)
    if not any(whole_tab.values()):  # nobody is asked for money while everyone is square
        return dict.fromkeys(nets, 0), []
    standing = session.payments.filter(voided_at=None).order_by("id")
    rows = standing.values_list("kind", "payer", "payee", "amount")
    made = [Line(payer, payee, credit(kind, amount)) for kind, payer, payee, amount in rows]
    with_all = _after(nets, made)
    older = {player: amount - with_all.get(player, 0) for player, amount in whole_tab.items()}
    owed, counted = dict(nets), []
    for payment in made:
        old_part = _for_older_debts(payment, owed, older)
        pay(older, payment._replace(amount=old_part))
        if old_part != payment.amount:
            counted.append(payment._replace(amount=payment.amount - old_part))
            pay(owed, counted[-1])
    return nets, counted


def session_balances(session: Session) -> dict[int, int]:
    return _after(*session_account(session))


def pay(owed: dict[int, int], payment: Line) -> None:
    owed[payment.payer] = owed.get(payment.payer, 0) + payment.amount
    owed[payment.payee] = owed.get(payment.payee, 0) - payment.amount


def _after(owed: dict[int, int], payments: list[Line]) -> dict[int, int]:
    owed = dict(owed)
    for payment in payments:
        pay(owed, payment)
    return owed


def _for_older_debts(payment: Line, tonight: dict[int, int], older: dict[int, int]) -> int:
    """How much of a payment that is too large for tonight was meant for other nights."""
    payer, payee, amount = payment
    owes, is_owed = max(-tonight.get(payer, 0), 0), max(tonight.get(payee, 0), 0)
    if amount <= max(owes, is_owed):
        return 0
    return min(amount - min(owes, is_owed), max(-older.get(payer, 0), older.get(payee, 0), 0))
