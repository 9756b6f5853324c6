from django.urls import path

from annotation.dashboard import home_views, views

urlpatterns = [
    path("", home_views.home, name="home"),
    path("lexicons/", home_views.lexicons, name="lexicons"),
    path("lexicons/<slug:slug>/", views.dashboard, name="lexicon"),
    path("lexicons/<slug:slug>/overruled/", views.overruled, name="overruled"),
]
