from django.http import FileResponse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from pubgames.models.snapshot import one_instant
from pubgames.tab.ledger import ledger_csv
from pubgames.web.access import ClubRequest
from pubgames.web.downloads import Write, download


@require_safe
def ledger(request: ClubRequest) -> FileResponse:
    def fill(write: Write) -> None:
        with one_instant():
            for piece in ledger_csv(request.club):
                write(piece)

    name = f"{slugify(request.club.name, allow_unicode=True) or 'club'}-ledger.csv"
    return download(request, name, "text/csv; charset=utf-8", fill)
