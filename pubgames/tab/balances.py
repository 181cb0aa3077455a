from django.db.models import Sum

from pubgames.models import Club, Payment, Seat


def balances(club: Club) -> dict[int, int]:
    """What each player is owed, by their id. It is negative for someone who owes."""
    owed = dict.fromkeys(club.players.values_list("id", flat=True), 0)
    seats = Seat.objects.filter(player__in=list(owed)).values_list("player")
    owed.update(seats.annotate(Sum("on_tab")))
    standing = club.payments.filter(voided_at=None).values_list("kind", "payer", "payee")
    for kind, payer, payee, amount in standing.annotate(Sum("amount")):
        signed = -amount if kind == Payment.Kind.IOU else amount
        owed[payer] += signed
        owed[payee] -= signed
    return owed
