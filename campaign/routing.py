from typing import Any

from django.urls import path, re_path

from campaign.table.consumers import ApiSocket, NoSocket, PageSocket
from campaign.urls import DOORS

page_socket: Any = PageSocket.as_asgi()
api_socket: Any = ApiSocket.as_asgi()
no_socket: Any = NoSocket.as_asgi()

websocket_urlpatterns = [
    *(path(f"{route}live", page_socket, {"door": door}) for door, route in DOORS.items()),
    re_path(r"^tv/(?P<code>\w+)/\w+/live$", page_socket, {"door": "screen"}),
    path("api/v1/live", api_socket),
    re_path("", no_socket),
]
