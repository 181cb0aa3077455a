"""Each phone's language: its browser's, or the one that it has chosen."""

from collections.abc import Callable

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods
from django.views.i18n import JavaScriptCatalog

from pubgames.language.formats import accepting

from .cookies import set_cookie
from .pages import page

Handler = Callable[[HttpRequest], HttpResponse]
A_YEAR = 365 * 24 * 60 * 60


def region_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        with accepting(request.headers.get("Accept-Language", "")):
            return get_response(request)

    return middleware


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def choose(request: HttpRequest) -> HttpResponse:
    back, cookie = request.GET.get("back", ""), settings.LANGUAGE_COOKIE_NAME
    ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    back = back if ours and back.isprintable() and len(back) < 2000 else "/"
    languages = dict(settings.LANGUAGES)
    if request.method != "POST":
        chosen = request.COOKIES.get(cookie) in languages
        return page(request, "front/language.html", back=back, languages=languages, chosen=chosen)
    response = redirect(back)
    if request.POST.get("language") in languages:
        set_cookie(response, cookie, request.POST["language"], "/")
    else:
        response.delete_cookie(cookie)
    return response


@cache_control(public=True, max_age=A_YEAR, immutable=True)
def javascript_catalog(request: HttpRequest, language: str) -> HttpResponseBase:
    """Its address names the language, so that a phone can keep it."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog.as_view()(request)
