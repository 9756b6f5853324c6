from django.urls import path

from evaluation.transliteration import api, views

urlpatterns = [
    path("corpora/<slug:corpus_slug>/transliteration/", views.side_by_side, name="transliteration"),
    path("corpora/<slug:corpus_slug>/transliteration/words/", views.word_list, name="roman-words"),
    path(
        "api/v1/corpora/<slug:corpus_slug>/corrections/",
        api.CorrectionsView.as_view(),
        name="api-corrections",
    ),
]
