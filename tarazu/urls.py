from django.contrib import admin
from django.urls import include, path

from tarazu import views
from tarazu.backups.views import backups
from tarazu.demo.views import enter_demo
from tarazu.lexicons import views as lexicons

LEXICON = "lexicons/<slug:slug>"

urlpatterns = [
    path("", include("lexicon_app.urls")),
    path("", include("annotation.urls")),
    path("", include("intake.urls")),
    path("", include("evaluation.urls")),
    path(f"{LEXICON}/settings/copy/", lexicons.copy, name="copy-lexicon"),
    path(f"{LEXICON}/settings/archive/", lexicons.archive, {"archived": True}, "archive-lexicon"),
    path(f"{LEXICON}/settings/restore/", lexicons.archive, {"archived": False}, "restore-lexicon"),
    path(f"{LEXICON}/settings/delete/", lexicons.delete, name="delete-lexicon"),
    path("healthz", views.health, name="health"),
    path("backups/", backups, name="backups"),
    path("api/v1/schema/", views.api_schema, name="api-schema"),
    path("api/v1/docs/", views.api_docs, name="api-docs"),
    path("demo/<str:role>/", enter_demo, name="enter-demo"),
    path("admin/", admin.site.urls),
]

handler400 = "lexicon_app.web.refusals.bad_request"
handler403 = "lexicon_app.web.refusals.forbidden"
handler404 = "lexicon_app.web.refusals.not_found"
handler500 = "lexicon_app.web.refusals.server_error"
