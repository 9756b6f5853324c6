from django.urls import include, path

SUBJECTS = (
    "tagging",
    "batches",
    "team",
    "rulings",
    "reports",
    "dashboard",
    "checks",
    "browse",
    "releases",
    "exports",
    "offline",
)

urlpatterns = [path("", include(f"annotation.{subject}.urls")) for subject in SUBJECTS]
