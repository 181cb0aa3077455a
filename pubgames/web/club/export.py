from functools import partial

from django.http import FileResponse
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_GET

from pubgames.clubfile.exporting import export_club
from pubgames.models import Club
from pubgames.web.access import ClubRequest
from pubgames.web.downloads import download


@require_GET
def export(request: ClubRequest) -> FileResponse:
    club, now = request.club, timezone.now()
    name = slugify(f"{club.name} {club.day_of(now)}", allow_unicode=True)
    file = download(request, f"{name}.json", "application/json", partial(export_club, club))
    Club.objects.filter(pk=club.pk).update(exported_at=now)
    return file
