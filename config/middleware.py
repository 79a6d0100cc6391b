"""What every request goes through, whichever app answers it."""

import ipaddress
import logging
import socket
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.http.request import split_domain_port
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from campaign.table.connections import OUTAGES
from config import full_disk

Handler = Callable[[HttpRequest], HttpResponseBase]
# With no subdomains and no preloading: the host's other sites are not ours to bind.
STRICT_TRANSPORT_SECURITY = f"max-age={180 * 24 * 60 * 60}"
HTTPS_COOKIE = "veillee_https"
TEXT_TYPES = ("text/", "application/json", "image/svg+xml")

logger = logging.getLogger(__name__)


def middleware(step: Callable[[Handler, HttpRequest], HttpResponseBase]) -> Callable[..., Handler]:
    return lambda get_response: partial(step, get_response)


@middleware
def recognise_public_requests(get_response: Handler, request: HttpRequest) -> HttpResponseBase:
    """Gives a request that came by the public URL the scheme and host that its browser used.

    Headers only say whether it came that way. The values come from the settings, so a client that
    forges them changes nothing but the cookies and links in its own answer.
    """
    if settings.PUBLIC_URL and (scheme := _public_scheme(request)):
        request.META["VEILLEE_SCHEME"] = scheme
        request.META["HTTP_HOST"] = urlsplit(settings.PUBLIC_URL).netloc
    return get_response(request)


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


@middleware
def keep_to_https(get_response: Handler, request: HttpRequest) -> HttpResponseBase:
    """At the public URL. Every other address is left alone."""
    scheme = request.META.get("VEILLEE_SCHEME")
    if not scheme or not settings.PUBLIC_URL.startswith("https://"):
        return get_response(request)
    if scheme == "http" and _is_page_in_the_clear(request):
        to_https = redirect(settings.PUBLIC_URL + request.get_full_path())
        to_https.set_cookie(HTTPS_COOKIE, "1", secure=True, httponly=True, samesite="Lax")
        return to_https
    response = get_response(request)
    public = urlsplit(settings.PUBLIC_URL)
    # It binds every port of a name, so not one that plain HTTP may use too.
    if scheme == "https" and not public.port and not is_local_name(public.hostname or ""):
        response.setdefault("Strict-Transport-Security", STRICT_TRANSPORT_SECURITY)
    return response


def _is_page_in_the_clear(request: HttpRequest) -> bool:
    """A proxy behind a tunnel says "http" of all it gets, and a redirection would then loop.

    Browsers send their Sec-Fetch headers over HTTPS only, which tells the two apart. Safari
    sends none before 16.4, so the redirection sets a Secure cookie, which tells the same.
    """
    wants_a_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    is_on_https = "Sec-Fetch-Mode" in request.headers or HTTPS_COOKIE in request.COOKIES
    return wants_a_page and not is_on_https


@middleware
def refuse_unknown_hosts(get_response: Handler, request: HttpRequest) -> HttpResponseBase:
    """Another site could reach this server by a name that nobody gave it."""
    try:
        name, _port = split_domain_port(request.get_host())
    except DisallowedHost:
        name = "?"
    if (
        is_local_name(name)
        or name == urlsplit(settings.PUBLIC_URL).hostname
        or name in settings.ALLOWED_HOSTS  # Django's test runner adds its own name there.
    ):
        return get_response(request)
    message = _(
        "This Veillée server does not know the name %(host)s. If you host it, set "
        "VEILLEE_PUBLIC_URL to the address that players open, such as https://%(host)s, "
        "and start it again."
    ) % {"host": name}
    return HttpResponse(message, status=400, content_type="text/plain; charset=utf-8")


def is_local_name(name: str) -> bool:
    """Whether this is an IP address or one of the machine's own names. Asks no DNS server."""
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        machine = socket.gethostname().lower()
        short = machine.partition(".")[0]
        return name in {"localhost", machine, short, f"{short}.local"}
    return True


@middleware
def content_security_policy(get_response: Handler, request: HttpRequest) -> HttpResponseBase:
    response = get_response(request)
    response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
    return response


@middleware
def secure_cookies(get_response: Handler, request: HttpRequest) -> HttpResponseBase:
    """Decide per request: phones on the Wi-Fi use plain HTTP, and would drop a Secure cookie."""
    response = get_response(request)
    for cookie in response.cookies.values():
        cookie["secure"] = request.is_secure() or ""
    return response


class TextGZipMiddleware(GZipMiddleware):
    """Leaves portraits and other pictures alone: they are compressed already."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Django would gzip each piece of a stream apart, and browsers read only the first.
        if not response.streaming and response.get("Content-Type", "").startswith(TEXT_TYPES):
            return super().process_response(request, response)
        return response


class StorageFailureMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return explain_failure(request, error)


def explain_failure(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """Why nothing was saved: 507 for a full disk, 503 while the database is away. Else None."""
    if full_disk.is_cause_of(error):
        logger.error("The disk is full: nothing can be saved until some space is freed.")
        return _failure(request, HTTPStatus.INSUFFICIENT_STORAGE, full_disk.refusal())
    if not isinstance(error, OUTAGES):
        return None
    logger.error("The database does not answer: %s", str(error).partition("\n")[0])
    cause = _("The server cannot reach its database. Nothing is lost: try again in a moment.")
    response = _failure(request, HTTPStatus.SERVICE_UNAVAILABLE, cause)
    response["Retry-After"] = "2"
    return response


def _failure(request: HttpRequest, status: HTTPStatus, cause: str) -> HttpResponse:
    if "text/html" in request.headers.get("Accept", ""):
        # Rendered without the request, whose session is in the database.
        return render(None, f"{status.value}.html", {"advice": cause}, status=status)
    return JsonResponse({"error": cause}, status=status)
