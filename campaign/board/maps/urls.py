from django.urls import path, re_path

from campaign.board.maps import tiles, uploads

urlpatterns = [
    path("tile/<uuid:picture_id>/<int:level>/<int:column>/<int:row>", tiles.tile),
    re_path(rf"^upload/(?P<key>{uploads.UPLOAD_KEY})$", uploads.chunk),
    re_path(rf"^upload/(?P<key>{uploads.UPLOAD_KEY})/read$", uploads.read),
]
