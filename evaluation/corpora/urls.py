from django.urls import path

from evaluation.corpora import api, views

urlpatterns = [
    path("corpora/", views.corpora, name="corpora"),
    path("movie-reviews/", views.add_movie_reviews, name="add-movie-reviews"),
    path("corpora/<slug:corpus_slug>/", views.corpus, name="corpus"),
    path("corpora/<slug:corpus_slug>/problems.csv", views.problems, name="corpus-problems"),
    path("corpora/<slug:corpus_slug>/delete/", views.delete, name="delete-corpus"),
    path("api/v1/corpora/", api.Corpora.as_view(), name="api-corpora"),
    path("api/v1/corpora/<slug:corpus_slug>/", api.OneCorpus.as_view(), name="api-corpus"),
]
