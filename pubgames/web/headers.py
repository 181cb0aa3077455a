from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none';"
    " object-src 'none'"
)

Handler = Callable[[HttpRequest], HttpResponseBase]


def content_policy_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        request.encoding = "utf-8"  # whatever it claims: Django would take any codec of Python's
        response = get_response(request)
        # A browser's own PDF viewer counts as an embedded object.
        if response.get("Content-Type") != "application/pdf":
            response["Content-Security-Policy"] = POLICY
        return response

    return middleware
