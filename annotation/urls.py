from django.urls import include, path

SUBJECTS = (
    "tagging",
    "batches",
    "home",
    "team",
    "rulings",
    "reports",
    "dashboard",
    "checks",
    "browse",
    "releases",
    "exports",
    "offline",
    "undoing",
)

urlpatterns = [path("", include(f"annotation.{subject}.urls")) for subject in SUBJECTS]
