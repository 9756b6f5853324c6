from django.urls import path

from evaluation.impact import api, views

urlpatterns = [
    path("runs/<int:run_id>/impact/", views.impact, name="impact"),
    path("runs/<int:run_id>/review/", views.review, name="review-words"),
    path("runs/<int:run_id>/try/", views.try_words, name="try-words"),
    path("runs/<int:run_id>/what-if/", views.what_if, name="what-if"),
    path("runs/<int:run_id>/over-time/", views.over_time, name="over-time"),
    path("api/v1/runs/<int:run_id>/impact/", api.RunImpact.as_view(), name="api-impact"),
    path("api/v1/runs/<int:run_id>/what-if/", api.RunWhatIf.as_view(), name="api-what-if"),
]
