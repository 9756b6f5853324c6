from django.contrib import admin
from django.urls import include, path

from tarazu import views
from tarazu.backups.views import backups
from tarazu.demo.views import enter_demo

urlpatterns = [
    path("", include("lexicon_app.urls")),
    path("", include("annotation.urls")),
    path("", include("intake.urls")),
    path("", include("evaluation.urls")),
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
