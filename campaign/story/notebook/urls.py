"""Addresses behind a door, for what the notebook shows."""

from django.urls import path

from campaign.story.notebook import panels, pictures

urlpatterns = [
    path("note/preview", panels.preview),
    path("note/picture/<slug:key>", pictures.picture),
    path("note/<uuid:note_id>/picture/<slug:key>", pictures.picture),
]
