"""Addresses behind a door, for the GM's adventures."""

from django.urls import path

from campaign.story.adventures import pictures

urlpatterns = [
    path("picture/<slug:key>", pictures.gm_picture),
]
