from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from pubgames.models import Club, Session
from pubgames.money.amounts import format_amount
from pubgames.printing.data import Net, Payment, Sheet
from pubgames.roster import players_of
from pubgames.scoring.replay import load
from pubgames.stats.nights import Night, nights
from pubgames.tab.plans import session_plan
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.secrecy import card_is_hidden

from .pdf import paper_of, pdf_response, written
from .sheet_games import game_on_sheet, signed


@open_to_watchers
@require_safe
def sheet(request: ClubRequest, session_id: int) -> HttpResponse:
    club = request.club
    session = get_object_or_404(club.sessions, pk=session_id)
    players = players_of(club)
    [night] = nights([session], players)
    replays = [load(result.game) for result in night.games]
    content = Sheet(
        club=club.name,
        date=written(session.day),
        games=tuple(game_on_sheet(r, club, card_is_hidden(request, r)) for r in replays),
        nets=tuple(Net(player.name, signed(net, club)) for player, net in night.ranking),
        payments=_payments(session, club, {pk: player.name for pk, player in players.items()}),
        note=_note(night),
        paper=paper_of(club),
    )
    return pdf_response(content, session.day.isoformat())


def _payments(session: Session, club: Club, names: dict[int, str]) -> tuple[Payment, ...]:
    return tuple(
        Payment(names[payer], names[payee], format_amount(amount, club.currency))
        for payer, payee, amount in session_plan(session).lines
    )


def _note(night: Night) -> str:
    games = [result.game for result in night.games if not result.game.void]
    notes = {
        "For this night alone, with its IOUs, less what was paid during it.": True,
        "Cash games were settled at the table.": any(game.cash for game in games),
        "A pot still in play is not counted.": any(game.live_pot for game in games),
    }
    return " ".join(note for note, applies in notes.items() if applies)
