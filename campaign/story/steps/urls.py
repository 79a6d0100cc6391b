from django.urls import path

from campaign.story.steps import menu

urlpatterns = [path("steps/check", menu.check)]
