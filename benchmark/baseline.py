"""The least that a write can cost on this stack: one row committed, one line rendered."""

from collections.abc import Callable
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template import Context, Template
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from pubgames import urls
from pubgames.models import Receipt
from pubgames.web.headers import Handler

LINE = Template("<p>Row {{ row.pk }} is stored.</p>")


@csrf_exempt
def baseline(request: HttpRequest) -> HttpResponse:
    row = Receipt.objects.create(club_id=request.POST["club"], key=request.POST["key"], result=0)
    return HttpResponse(LINE.render(Context({"row": row})))


def count_queries(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if "HTTP_COUNT_QUERIES" not in request.META:
            return get_response(request)
        made: list[str] = []

        def note(execute: Callable[..., Any], statement: str, *rest: Any) -> Any:
            made.append(statement)
            return execute(statement, *rest)

        with connection.execute_wrapper(note):
            response = get_response(request)
        response["Queries"] = len(made)
        return response

    return middleware


urlpatterns = [path("baseline/", baseline), *urls.urlpatterns]
