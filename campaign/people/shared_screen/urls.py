"""Everything that the screen's link opens. Nothing here takes a POST."""

from django.conf import settings
from django.urls import include, path, re_path

from campaign.board.maps import tiles
from campaign.creatures.sheets import portraits
from campaign.people.shared_screen import views
from campaign.story.notebook.urls import shown_picture
from campaign.story.sound.urls import server_time, sound_file
from campaign.story.stage.urls import backdrop_picture

LANGUAGES = [code for code, _name in settings.LANGUAGES]

behind_the_link = [
    path("", views.behind_a_code(views.page), name="screen"),
    path("poll", views.behind_a_code(views.poll)),
    path("portrait/<uuid:portrait_id>", views.behind_a_code(portraits.portrait)),
    path("shown/<uuid:page_id>/<slug:key>", views.behind_a_code(shown_picture)),
    path("backdrop/<slug:key>", views.behind_a_code(backdrop_picture)),
    path("sound/now", views.behind_a_code(server_time)),
    path("sound/<slug:key>", views.behind_a_code(sound_file)),
    path(
        "board/tile/<uuid:picture_id>/<int:level>/<int:column>/<int:row>",
        views.behind_a_code(tiles.tile),
    ),
]

urlpatterns = [
    path("tv/<slug:code>", views.short_link, name="screen-link"),
    path("tv/<slug:code>/", views.short_link),
    re_path(
        rf"^tv/(?P<code>\w+)/(?P<language>{'|'.join(LANGUAGES)})/",
        include(behind_the_link),
        {"door": "screen"},
    ),
]
