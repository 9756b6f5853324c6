from django.urls import path

from annotation.checks import views

urlpatterns = [
    path("lexicons/<slug:slug>/checks/", views.checks, name="checks"),
    path("batches/<int:batch_id>/hints/", views.batch_hints, name="batch-hints"),
]
