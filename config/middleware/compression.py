from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXT_TYPES = ("text/", "application/json", "image/svg+xml")


class TextGZipMiddleware(GZipMiddleware):
    """Leaves portraits and other pictures alone: they are compressed already."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Django would gzip each piece of a stream apart, and browsers read only the first.
        if not response.streaming and response.get("Content-Type", "").startswith(TEXT_TYPES):
            return super().process_response(request, response)
        return response
