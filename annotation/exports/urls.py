from django.urls import path

from annotation.exports import api, views

urlpatterns = [
    path("lexicons/<slug:slug>/export/", views.export, name="export"),
    path("lexicons/<slug:slug>/export/entries/", views.entries_file, name="export-entries"),
    path("lexicons/<slug:slug>/export/tags/", views.tags_file, name="export-tags"),
    path("api/v1/lexicons/<slug:slug>/export/", api.LexiconExport.as_view(), name="api-export"),
    path("api/v1/lexicons/<slug:slug>/tags/", api.TagsExport.as_view(), name="api-export-tags"),
]
