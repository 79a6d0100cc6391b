"""Gives a request that came by the public URL the scheme and host that its browser used.

Headers only say whether it came that way. The values come from the settings, so a client that
forges them changes nothing but the cookies and links in its own answer.
"""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port

from config.middleware import Handler
from config.middleware.hosts import is_local_name


def recognise_public_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if settings.PUBLIC_URL and (scheme := _public_scheme(request)):
            request.META["VEILLEE_SCHEME"] = scheme
            request.META["HTTP_HOST"] = urlsplit(settings.PUBLIC_URL).netloc
        return get_response(request)

    return middleware


def _public_scheme(request: HttpRequest) -> str | None:
    """The browser's scheme if it used the public URL, or None if it came directly."""
    public = urlsplit(settings.PUBLIC_URL)
    # The only sign that passes a proxy which rewrites Host and adds nothing.
    if request.META.get("HTTP_ORIGIN") == settings.PUBLIC_URL:
        return public.scheme

    forwarded_scheme = _first(request, "HTTP_X_FORWARDED_PROTO")
    hosts = {_first(request, "HTTP_HOST"), _first(request, "HTTP_X_FORWARDED_HOST")}
    # Proxies drop the port, or spell out the default one.
    if hosts & {public.netloc, public.hostname, f"{public.hostname}:443"}:
        return forwarded_scheme or public.scheme
    if forwarded_scheme == public.scheme == "https" and _is_rewritten(request):
        return public.scheme
    return None


def _is_rewritten(request: HttpRequest) -> bool:
    """Whether Host is the proxy's name for this server, and not some other public name."""
    host = _first(request, "HTTP_HOST")
    return "." not in host or is_local_name(split_domain_port(host)[0])


def _first(request: HttpRequest, key: str) -> str:
    """A chain of proxies lists its values, starting from the browser's side."""
    value: str = request.META.get(key, "")
    return value.partition(",")[0].strip().lower()
