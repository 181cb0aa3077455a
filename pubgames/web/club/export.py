from tempfile import TemporaryFile

from django.http import FileResponse
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_GET

from pubgames.exchange.exporting import export_club
from pubgames.models import Club
from pubgames.web.access import ClubRequest


@require_GET
def export(request: ClubRequest) -> FileResponse:
    """By way of a temporary file, so that a slow phone keeps no transaction open."""
    club, now = request.club, timezone.now()
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    export_club(club, lambda text: file.write(text.encode()))
    file.seek(0)
    Club.objects.filter(pk=club.pk).update(exported_at=now)
    name = slugify(f"{club.name} {club.day_of(now)}", allow_unicode=True)
    return FileResponse(file, as_attachment=True, filename=f"{name}.json")
