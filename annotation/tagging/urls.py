from django.urls import path

from annotation.tagging import api, views

urlpatterns = [
    path("api/v1/batches/<int:batch_id>/tags/", api.Tags.as_view(), name="api-tags"),
    path("api/v1/batches/<int:batch_id>/comments/", api.Comments.as_view(), name="api-comments"),
    path("api/v1/batches/<int:batch_id>/entries/", api.Work.as_view(), name="api-work"),
    path("api/v1/batches/<int:batch_id>/submit/", api.Submit.as_view(), name="api-submit"),
    path("api/v1/batches/<int:batch_id>/take-back/", api.TakeBack.as_view(), name="api-take-back"),
    path("batches/<int:batch_id>/tag/", views.tag, name="tag"),
    path("batches/<int:batch_id>/submit/", views.submit, name="submit"),
    path("batches/<int:batch_id>/take-back/", views.take_back, name="take-back"),
]
