from django.urls import path

from lexicon_app.jobs import api, views

urlpatterns = [
    path("jobs/", views.jobs, name="jobs"),
    path("jobs/<int:job_id>/", views.job, name="job"),
    path("jobs/<int:job_id>/cancel/", views.cancel, name="cancel-job"),
    path("jobs/<int:job_id>/retry/", views.retry, name="retry-job"),
    path("api/v1/jobs/<int:job_id>/", api.JobView.as_view(), name="api-job"),
]
