from django.urls import path

from annotation.batches import api, views

urlpatterns = [
    path("lexicons/<slug:slug>/batches/", views.batches, name="batches"),
    path("lexicons/<slug:slug>/batches/new/", views.new_batches, name="new-batches"),
    path("lexicons/<slug:slug>/batches/audit/", views.audit, name="audit"),
    path("lexicons/<slug:slug>/batches/odds/", views.odds, name="odds"),
    path("batches/<int:batch_id>/", views.batch, name="batch"),
    path("api/v1/lexicons/<slug:slug>/batches/", api.NewBatches.as_view(), name="api-new-batches"),
    path("api/v1/batches/", api.Batches.as_view(), name="api-batches"),
    path("api/v1/batches/<int:batch_id>/", api.OneBatch.as_view(), name="api-batch"),
    path("api/v1/batches/<int:batch_id>/rounds/", api.Rounds.as_view(), name="api-rounds"),
]
