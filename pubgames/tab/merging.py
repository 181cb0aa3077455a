"""Making one player of two who are the same person."""

from django.db.models import QuerySet

from pubgames import limits
from pubgames.models import Link, Payment, Player
from pubgames.money.plan import Line
from pubgames.rules.refusal import Refusal
from pubgames.scoring.once import Done

from . import plans


def check_merge(gone: Player, kept: Player) -> None:
    if gone == kept:
        raise Refusal("Pick a different player.")
    shared = gone.seats.filter(game__seats__player=kept).order_by("game__number")
    if number := shared.values_list("game__number", flat=True).first():
        raise Refusal(
            f"{gone} and {kept} both had a seat in game {number}, so cannot be merged."
            f" If that was a slip, archive {gone} instead."
        )


def payments_between(one: Player, other: Player) -> QuerySet[Payment]:
    return Payment.objects.filter(payer__in=[one, other], payee__in=[one, other])


def merge(gone: Player, kept: Player) -> Done:
    """Call it while the club is locked. The two balances become their sum."""
    check_merge(gone, kept)
    # Nobody pays themselves, and each of these gave one of the two what it took from the other.
    payments_between(gone, kept).delete()
    gone.paid.update(payer=kept)
    gone.received.update(payee=kept)
    gone.seats.update(player=kept)
    if not Link.objects.filter(player=kept).exists():
        Link.objects.filter(player=gone).update(player=kept)
    _merge_plan(gone, kept)
    _merge_details(gone, kept)
    gone.delete()
    return Done(f"merging {gone} into {kept}", kept.pk)


def _merge_plan(gone: Player, kept: Player) -> None:
    club, new_id = kept.club, {gone.pk: kept.pk}
    club.refresh_from_db(fields=["plan"])
    lines = plans.combined(
        Line(new_id.get(payer, payer), new_id.get(payee, payee), amount)
        for payer, payee, amount in plans.stored_lines(club)
    )
    plans.store(club, lines if plans.is_direct(lines) else ())


def _merge_details(gone: Player, kept: Player) -> None:
    """Where both have something, the one who stays keeps their own."""
    kept.name_421 = kept.name_421 or gone.name_421
    kept.how_to_pay = kept.how_to_pay or gone.how_to_pay
    if not kept.symbol:
        kept.emoji, kept.drawing = gone.emoji, gone.drawing
    kept.past_wins = min(kept.past_wins + gone.past_wins, limits.PAST_WINS)
    kept.guest = kept.guest and gone.guest
    kept.archived = kept.archived and gone.archived
    kept.save()
