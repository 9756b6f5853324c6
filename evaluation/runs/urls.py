from django.urls import path

from evaluation.runs import api, text_views, views

urlpatterns = [
    path("evaluate/", views.evaluate, name="evaluate"),
    path("evaluate/advice/", views.advice, name="run-advice"),
    path("runs/compare/", views.comparison, name="compare-runs"),
    path("runs/<int:run_id>/", views.result, name="run"),
    path("runs/<int:run_id>/again/", views.again, name="run-again"),
    path("runs/<int:run_id>/delete/", views.delete, name="delete-run"),
    path("runs/<int:run_id>/texts/", text_views.texts, name="run-texts"),
    path("runs/<int:run_id>/texts/<int:position>/", text_views.text, name="run-text"),
    path("runs/<int:run_id>/texts.csv", text_views.texts_csv, name="run-csv"),
    path("api/v1/runs/", api.Runs.as_view(), name="api-runs"),
    path("api/v1/runs/<int:run_id>/", api.OneRun.as_view(), name="api-run"),
    path("api/v1/runs/<int:run_id>/texts/", api.RunTexts.as_view(), name="api-run-texts"),
    path(
        "api/v1/runs/<int:run_id>/compare/<int:other_id>/",
        api.Comparison.as_view(),
        name="api-compare",
    ),
]
