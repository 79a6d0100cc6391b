"""The ASGI application: static files, Django's pages and the live sockets."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

# Consumers import models, which need Django to be set up by the line above.
from campaign.routing import websocket_urlpatterns  # noqa: E402
from config.static_files import with_source_files  # noqa: E402

application = ProtocolTypeRouter(
    {"http": with_source_files(pages), "websocket": URLRouter(websocket_urlpatterns)}
)
