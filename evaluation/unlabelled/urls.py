from django.urls import path

from evaluation.unlabelled import api, views

urlpatterns = [
    path("evaluate/sentence/", views.sentence, name="try-sentence"),
    path("evaluate/files/", views.score_file, name="score-file"),
    path("evaluate/files/<int:file_id>/", views.scored_file, name="scored-file"),
    path("api/v1/lexicons/<slug:slug>/score/", api.ScoreText.as_view(), name="api-score"),
]
