from django.urls import path

from evaluation.opinions import api, views

urlpatterns = [
    path("lexicons/<slug:slug>/opinions/", views.opinions, name="opinions"),
    path("api/v1/lexicons/<slug:slug>/opinions/", api.OpinionsView.as_view(), name="api-opinions"),
]
