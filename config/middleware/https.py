"""Keeps browsers on HTTPS at the public URL, and leaves every other address alone."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect

from config.middleware import Handler
from config.middleware.hosts import is_local_name

# With no subdomains and no preloading: the host's other sites are not ours to bind.
STRICT_TRANSPORT_SECURITY = f"max-age={180 * 24 * 60 * 60}"
HTTPS_COOKIE = "veillee_https"


def keep_to_https(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        scheme = request.META.get("VEILLEE_SCHEME")
        if not scheme or not settings.PUBLIC_URL.startswith("https://"):
            return get_response(request)
        if scheme == "http" and _is_page_in_the_clear(request):
            redirect = HttpResponseRedirect(settings.PUBLIC_URL + request.get_full_path())
            redirect.set_cookie(HTTPS_COOKIE, "1", secure=True, httponly=True, samesite="Lax")
            return redirect
        response = get_response(request)
        public = urlsplit(settings.PUBLIC_URL)
        # It binds every port of a name, so not one that plain HTTP may use too.
        if scheme == "https" and not public.port and not is_local_name(public.hostname or ""):
            response.setdefault("Strict-Transport-Security", STRICT_TRANSPORT_SECURITY)
        return response

    return middleware


def _is_page_in_the_clear(request: HttpRequest) -> bool:
    """A proxy behind a tunnel says "http" of all it gets, and a redirection would then loop.

    Browsers send their Sec-Fetch headers over HTTPS only, which tells the two apart. Safari
    sends none before 16.4, so the redirection sets a Secure cookie, which tells the same.
    """
    wants_a_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    is_on_https = "Sec-Fetch-Mode" in request.headers or HTTPS_COOKIE in request.COOKIES
    return wants_a_page and not is_on_https
