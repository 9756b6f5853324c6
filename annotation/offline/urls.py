from django.urls import path

from annotation.offline import api, views

urlpatterns = [
    path("batches/<int:batch_id>/offline/", views.offline, name="offline"),
    path("batches/<int:batch_id>/sheet/", views.sheet, name="sheet"),
    path("api/v1/batches/<int:batch_id>/sheet/", api.Sheet.as_view(), name="api-sheet"),
]
