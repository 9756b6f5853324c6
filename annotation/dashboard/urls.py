from django.urls import path

from annotation.dashboard import views

urlpatterns = [
    path("lexicons/<slug:slug>/", views.dashboard, name="lexicon"),
    path("lexicons/<slug:slug>/overruled/", views.overruled, name="overruled"),
]
