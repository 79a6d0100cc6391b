import logging

from django.http import HttpRequest


class HideRequestPath(logging.Filter):
    """Logs a failed request's route in place of its path, which may hold an invitation.

    People paste their logs into bug reports.
    """

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and isinstance(record.args, tuple):
            route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
            # Django escapes the path before it logs it.
            paths = (request.path, request.path.encode("unicode_escape").decode())
            record.args = tuple(route if value in paths else value for value in record.args)
        return True
