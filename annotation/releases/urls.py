from django.urls import path

from annotation.releases import views

urlpatterns = [
    path("lexicons/<slug:slug>/releases/", views.releases, name="releases"),
    path("releases/<int:release_id>/", views.release, name="release"),
    path("releases/<int:release_id>/download/", views.release_file, name="download-release"),
    path("releases/<int:release_id>/changes/", views.comparison, name="compare-releases"),
]
