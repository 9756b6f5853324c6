from django.urls import include, path

SUBJECTS = ("imports", "undoing", "extraction", "generators")

urlpatterns = [path("", include(f"intake.{subject}.urls")) for subject in SUBJECTS]
