from django.urls import path

from combat.rehearsals import views

urlpatterns = [path("rehearsal", views.rehearse), path("rehearsal/sample", views.sample)]
