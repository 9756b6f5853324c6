from django.urls import include, path

SUBJECTS = (
    "tagging",
    "batches",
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
