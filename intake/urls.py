from django.urls import include, path

from intake.extraction import api as extraction_api
from intake.extraction import views as extraction
from intake.generators import api as generators_api
from intake.generators import views as generators
from intake.imports import api, views
from intake.meaning import views as meaning

LEXICON, IMPORT = "lexicons/<slug:slug>", "imports/<int:import_id>"

api_routes = [
    path(f"{LEXICON}/imports/", api.NewImport.as_view(), name="api-new-import"),
    path(f"{LEXICON}/imports/preview/", api.ImportPreview.as_view(), name="api-import-preview"),
    path(f"{IMPORT}/", api.OneImport.as_view(), name="api-import"),
    path(f"{IMPORT}/prefer/", api.Prefer.as_view(), name="api-prefer-import"),
    path(f"{LEXICON}/sources/", api.Sources.as_view(), name="api-sources"),
    path(f"{IMPORT}/undo/", api.Undo.as_view(), name="api-undo-import"),
    path(
        f"{LEXICON}/frequent-words/",
        extraction_api.FrequentWords.as_view(),
        name="api-frequent-words",
    ),
    path(f"{LEXICON}/extractions/", extraction_api.Extractions.as_view(), name="api-extract"),
    path("generators/", generators_api.Generators.as_view(), name="api-generators"),
]

urlpatterns = [
    path(f"{LEXICON}/import/", views.add_words, name="import"),
    path(f"{LEXICON}/import/<int:file_id>/", views.preview, name="import-preview"),
    path(f"{LEXICON}/import/frequent/", extraction.frequent_words, name="frequent-words"),
    path(f"{LEXICON}/import/corpus/", extraction.extract, name="extract"),
    path(f"{LEXICON}/import/meaning/", meaning.meaning, name="meaning"),
    path(f"{LEXICON}/import/meaning/relearning/", meaning.relearning, name="relearning"),
    path("words/<int:entry_id>/nearest/", meaning.nearest, name="nearest"),
    path("words/<int:entry_id>/more/", meaning.more_like, name="more-like"),
    path(f"{IMPORT}/", views.summary, name="import-summary"),
    path(f"{IMPORT}/rejected.csv", views.rejected_rows, name="import-rejected"),
    path(f"{IMPORT}/conflicts.csv", views.conflicts, name="import-conflicts"),
    path(f"{IMPORT}/prefer/", views.prefer_import, name="prefer-import"),
    path(f"{IMPORT}/undo/", views.undo, name="undo-import"),
    path("generate/", generators.generate, name="generate"),
    path("generate/resources/", generators.fetch, name="fetch-resources"),
    path("api/v1/", include(api_routes)),
]
