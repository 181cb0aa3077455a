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
    SELECT player_id, CAST(SUM(on_tab) AS bigint)
    FROM pubgames_game g JOIN pubgames_seat ON game_id = g.id
    WHERE session_id = %s AND sat AND NOT void AND NOT cash GROUP BY player_id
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


def session_nets(session: Session) -> dict[int, int]:
    """What its games put on the tab, for everyone who sat in one that counts."""
    return dict(sql.fetch(WON_IN_SESSION, [session.pk]))


def session_payments(session: Session) -> list[Line]:
    """Oldest first. An IOU is a payment of less than nothing."""
    standing = session.payments.filter(voided_at=None).order_by("id")
    rows = standing.values_list("kind", "payer", "payee", "amount")
    return [Line(payer, payee, credit(kind, amount)) for kind, payer, payee, amount in rows]


def session_balances(session: Session) -> dict[int, int]:
    """The session's nets, with the IOUs and less the payments made in it."""
    owed = session_nets(session)
    for payment in session_payments(session):
        pay(owed, payment)
    return owed


def pay(owed: dict[int, int], payment: Line) -> None:
    owed[payment.payer] = owed.get(payment.payer, 0) + payment.amount
    owed[payment.payee] = owed.get(payment.payee, 0) - payment.amount
