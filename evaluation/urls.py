from django.urls import include, path

urlpatterns = [
    path("", include("evaluation.corpora.urls")),
    path("", include("evaluation.runs.urls")),
    path("", include("evaluation.impact.urls")),
    path("", include("evaluation.english.urls")),
    path("", include("evaluation.unlabelled.urls")),
    path("", include("evaluation.transliteration.urls")),
    path("", include("evaluation.learned.urls")),
    path("", include("evaluation.opinions.urls")),
]
