from django.urls import include, path

SUBJECTS = ("people", "jobs", "lexicons", "guidelines")

urlpatterns = [path("", include(f"lexicon_app.{subject}.urls")) for subject in SUBJECTS]
