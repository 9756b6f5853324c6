from django.urls import path

from evaluation.learned import api, views

urlpatterns = [
    path("lexicons/<slug:slug>/learn/", views.learn_page, name="learn"),
    path("api/v1/lexicons/<slug:slug>/learned/", api.LearnedView.as_view(), name="api-learned"),
]
