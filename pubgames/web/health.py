from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from pubgames.models import Club


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    Club.objects.exists()  # a database that does not answer makes this a 503
    return HttpResponse("ok\n", content_type="text/plain")
