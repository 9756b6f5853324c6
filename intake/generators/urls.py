from django.urls import path

from intake.generators import views

urlpatterns = [
    path("generate/", views.generate, name="generate"),
    path("generate/resources/", views.fetch, name="fetch-resources"),
]
