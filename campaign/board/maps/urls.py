from django.urls import path, re_path

from campaign.board.maps import tiles, views
from campaign.board.maps.uploads import UPLOAD_KEY

urlpatterns = [
    path("tile/<uuid:picture_id>/<int:level>/<int:column>/<int:row>", tiles.tile),
    re_path(rf"^upload/(?P<key>{UPLOAD_KEY})$", views.chunk),
    re_path(rf"^upload/(?P<key>{UPLOAD_KEY})/read$", views.read),
]
