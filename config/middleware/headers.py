from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from config.middleware import Handler


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response

    return middleware


def secure_cookies(get_response: Handler) -> Handler:
    """Decide per request: phones on the Wi-Fi use plain HTTP, and would drop a Secure cookie."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        for cookie in response.cookies.values():
            cookie["secure"] = request.is_secure() or ""
        return response

    return middleware
