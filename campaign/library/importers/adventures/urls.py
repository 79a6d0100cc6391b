"""Addresses behind a door, for the GM's adventures."""

from django.urls import path, re_path

from campaign.board.maps.uploads import UPLOAD_KEY
from campaign.library.importers.adventures import views
from campaign.story.adventures import pictures

urlpatterns = [
    path("picture/<slug:key>", pictures.gm_picture),
    re_path(rf"^adventure/upload/(?P<key>{UPLOAD_KEY})$", views.chunk),
    path("adventure/preview", views.preview),
    path("adventure/draft", views.draft),
    path("adventure/<uuid:adventure_id>/text", views.download, {"whole": False}),
    path("adventure/<uuid:adventure_id>/zip", views.download, {"whole": True}),
]
