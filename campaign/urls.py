from django.urls import URLPattern, URLResolver, include, path

from campaign.archive import campaign_list, copying
from campaign.archive import views as archive
from campaign.board import moving
from campaign.creatures.sheets import portraits
from campaign.library.editor import views as editor
from campaign.library.importers import views as packs
from campaign.library.kits import files as kit_files
from campaign.people.accounts import inviting
from campaign.people.accounts import views as accounts
from campaign.people.heroes import views as heroes
from campaign.people.seats import views as seats
from campaign.people.talk import preview as box
from campaign.story.recap import pages as records
from campaign.table import api, pages

# Templates reach these by relative address, so the same HTML serves behind every door.
behind_a_door: list[URLPattern | URLResolver] = [
    path("act/<slug:name>", pages.act),
    path("part/<slug:name>", pages.part),
    path("reading", box.preview),
    path("draft", editor.draft),
    path("kit.json", kit_files.download_kit),
    path("packs/preview", packs.preview),
    path("packs/export", packs.export),
    path("packs/template/<slug:kind>", packs.csv_template),
    path("board/measure", moving.measure),
    path("board/", include("campaign.board.maps.urls")),
    path("copy", copying.start_a_copy),
    path("poll", pages.poll),
    path("history", pages.history),
    path("portrait/<uuid:portrait_id>", portraits.portrait),
    path("", include("campaign.story.notebook.urls")),
    path("", include("campaign.story.sound.urls")),
    path("", include("campaign.story.stage.urls")),
    path("", include("campaign.story.steps.urls")),
    path("", include("campaign.library.importers.adventures.urls")),
    path("", include("campaign.people.heroes.urls")),
    path("recap", records.recap_page),
    path("recap.md", records.recap_file),
    path("journal.md", records.journal_file, {"extension": "md"}),
    path("journal.csv", records.journal_file, {"extension": "csv"}),
    path("sheets", records.sheets_page),
]

DOORS = {
    "gm": "gm/<uuid:campaign_id>/",
    "watch": "gm/<uuid:campaign_id>/watch/<uuid:seat_id>/",
    "play": "play/<uuid:campaign_id>/",
}

urlpatterns = [
    path("", campaign_list.home, name="home"),
    path("welcome/<slug:token>", accounts.welcome, name="welcome"),
    path("sign-in", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out", accounts.SignOut.as_view(), name="sign-out"),
    path("password", accounts.change_password, name="password"),
    path("gms", inviting.other_gms, name="other-gms"),
    path("invited/<slug:token>", inviting.invitation, name="gm-invitation"),
    path("language", accounts.choose_language, name="language"),
    path("campaigns/new", campaign_list.new_campaign, name="new-campaign"),
    path("campaigns/demo", campaign_list.new_demo, name="new-demo"),
    path("campaigns/<uuid:campaign_id>/token", campaign_list.api_token, name="api-token"),
    path("campaigns/<uuid:campaign_id>/co-gms", inviting.co_gms, name="co-gms"),
    path(
        "campaigns/<uuid:campaign_id>/co-gms/<uuid:seat_id>/remove",
        inviting.remove_co_gm,
        name="remove-co-gm",
    ),
    path("campaigns/import", archive.import_archive, name="import-campaign"),
    path("campaigns/<uuid:campaign_id>/export", archive.export, name="export-campaign"),
    path("campaigns/<uuid:campaign_id>/delete", archive.delete, name="delete-campaign"),
    path("campaigns/<uuid:campaign_id>/restore", archive.restore, name="restore-campaign"),
    path("join", seats.join_by_code, name="join"),
    path("join/<slug:token>/", seats.invitation, name="invitation"),
    path("join/<slug:token>/hero", heroes.for_a_newcomer),
    path("join/<slug:token>/portrait/<uuid:portrait_id>", seats.invitation_portrait),
    *(path(route, pages.table, {"door": door}, name=door) for door, route in DOORS.items()),
    *(path(route, include(behind_a_door), {"door": door}) for door, route in DOORS.items()),
    path("", include("campaign.people.shared_screen.urls")),
    path("api/v1/table", api.table),
    path("api/v1/journal", api.entries),
    path("api/v1/actions", api.actions),
    path("api/v1/actions/<slug:name>", api.act),
    path("api/<path:rest>", api.not_found),
]
