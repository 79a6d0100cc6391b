from django.urls import path

from campaign.people.heroes import views

urlpatterns = [
    path("hero", views.for_a_seat),
    path("hero/<uuid:creature_id>.json", views.download),
    path("hero/<uuid:offer_id>/portrait", views.offered_portrait),
]
