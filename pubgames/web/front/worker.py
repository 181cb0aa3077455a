from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker may only serve addresses below its own, so this one cannot be a static file."""
    script = settings.STATICFILES_DIRS[0] / "js" / "worker.js"
    return HttpResponse(script.read_bytes(), content_type="text/javascript")
