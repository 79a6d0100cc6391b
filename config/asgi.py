"""The ASGI application: static files, Django's pages and the live sockets."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# Consumers import models, which need Django to be set up by the line above.
from campaign.routing import websocket_urlpatterns  # noqa: E402
from config.server.pages import PagesHandler  # noqa: E402
from config.static_files import with_source_files  # noqa: E402

application = ProtocolTypeRouter(
    {"http": with_source_files(PagesHandler()), "websocket": URLRouter(websocket_urlpatterns)}
)
