from django.urls import path

from intake.imports import api, views

urlpatterns = [
    path("lexicons/<slug:slug>/import/", views.add_words, name="import"),
    path("lexicons/<slug:slug>/import/<int:file_id>/", views.preview, name="import-preview"),
    path("imports/<int:import_id>/", views.summary, name="import-summary"),
    path("imports/<int:import_id>/rejected.csv", views.rejected_rows, name="import-rejected"),
    path("imports/<int:import_id>/conflicts.csv", views.conflicts, name="import-conflicts"),
    path("api/v1/lexicons/<slug:slug>/imports/", api.NewImport.as_view(), name="api-new-import"),
    path(
        "api/v1/lexicons/<slug:slug>/imports/preview/",
        api.ImportPreview.as_view(),
        name="api-import-preview",
    ),
    path("api/v1/imports/<int:import_id>/", api.OneImport.as_view(), name="api-import"),
]
