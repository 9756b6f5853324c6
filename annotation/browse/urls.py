from django.urls import path

from annotation.browse import api, entry_views, views

urlpatterns = [
    path("lexicons/<slug:slug>/words/", views.entries, name="entries"),
    path("lexicons/<slug:slug>/words/count/", views.count, name="count-entries"),
    path("lexicons/<slug:slug>/words/batch/", views.send_to_batch, name="batch-entries"),
    path("lexicons/<slug:slug>/words/file/", views.download_selection, name="download-entries"),
    path("lexicons/<slug:slug>/words/new/", views.add, name="add-entry"),
    path("words/<int:entry_id>/", entry_views.entry, name="entry"),
    path("api/v1/lexicons/<slug:slug>/entries/", api.Entries.as_view(), name="api-entries"),
]
