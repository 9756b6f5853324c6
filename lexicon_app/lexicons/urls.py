from django.urls import path

from lexicon_app.lexicons import views

urlpatterns = [
    path("new-lexicon/", views.new_lexicon, name="new-lexicon"),
    path("lexicons/<slug:slug>/settings/", views.lexicon_settings, name="lexicon-settings"),
]
