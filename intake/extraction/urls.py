from django.urls import path

from intake.extraction import api, views

urlpatterns = [
    path("lexicons/<slug:slug>/import/frequent/", views.frequent_words, name="frequent-words"),
    path("lexicons/<slug:slug>/import/corpus/", views.extract, name="extract"),
    path(
        "api/v1/lexicons/<slug:slug>/frequent-words/",
        api.FrequentWords.as_view(),
        name="api-frequent-words",
    ),
    path("api/v1/lexicons/<slug:slug>/extractions/", api.Extractions.as_view(), name="api-extract"),
]
