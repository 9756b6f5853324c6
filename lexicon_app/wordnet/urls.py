from django.urls import path

from lexicon_app.wordnet import views

urlpatterns = [
    path("generate/", views.generate, name="generate"),
    path("generate/resources/", views.fetch, name="fetch-resources"),
]
