from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from pubgames.tab.ledger import ledger_csv
from pubgames.web.access import ClubRequest


@require_safe
def ledger(request: ClubRequest) -> StreamingHttpResponse:
    name = f"{slugify(request.club.name, allow_unicode=True) or 'club'}-ledger.csv"
    return StreamingHttpResponse(
        ledger_csv(request.club),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
