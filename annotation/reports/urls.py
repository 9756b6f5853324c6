from django.urls import path

from annotation.reports import views

urlpatterns = [
    path("batches/<int:batch_id>/rounds/<int:number>/", views.report, name="round-report"),
    path("batches/<int:batch_id>/rounds/<int:number>/csv/", views.report_csv, name="round-csv"),
]
