from django.urls import path

from intake.undoing import views

urlpatterns = [
    path("imports/<int:import_id>/undo/", views.undo, name="undo-import"),
    path("api/v1/imports/<int:import_id>/undo/", views.Undo.as_view(), name="api-undo-import"),
]
