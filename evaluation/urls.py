from django.urls import path

from evaluation.corpora import api as corpora_api
from evaluation.corpora import views as corpora
from evaluation.english import views as english
from evaluation.impact import api as impact_api
from evaluation.impact import views as impact
from evaluation.learned import api as learned_api
from evaluation.learned import views as learned
from evaluation.opinions import api as opinions_api
from evaluation.opinions import reviewing as opinions
from evaluation.publishing import api as publishing_api
from evaluation.publishing import views as publishing
from evaluation.runs import api as runs_api
from evaluation.runs import text_views
from evaluation.runs import views as runs
from evaluation.tables import api as tables_api
from evaluation.tables import views as tables
from evaluation.transliteration import api as transliteration_api
from evaluation.transliteration import views as transliteration
from evaluation.unlabelled import api as unlabelled_api
from evaluation.unlabelled import views as unlabelled

urlpatterns = [
    path("corpora/", corpora.corpora, name="corpora"),
    path("movie-reviews/", corpora.add_movie_reviews, name="add-movie-reviews"),
    path("corpora/<slug:corpus_slug>/", corpora.corpus, name="corpus"),
    path("corpora/<slug:corpus_slug>/problems.csv", corpora.problems, name="corpus-problems"),
    path("corpora/<slug:corpus_slug>/delete/", corpora.delete, name="delete-corpus"),
    path("api/v1/corpora/", corpora_api.Corpora.as_view(), name="api-corpora"),
    path("api/v1/corpora/<slug:corpus_slug>/", corpora_api.OneCorpus.as_view(), name="api-corpus"),
    path("lexicons/<slug:slug>/releases/", publishing.releases, name="releases"),
    path(
        "api/v1/lexicons/<slug:slug>/releases/",
        publishing_api.Releases.as_view(),
        name="api-releases",
    ),
    path(
        "api/v1/releases/<int:release_id>/download/",
        publishing_api.ReleaseFile.as_view(),
        name="api-release-file",
    ),
    path("evaluate/", runs.evaluate, name="evaluate"),
    path("evaluate/advice/", runs.advice, name="run-advice"),
    path("runs/compare/", runs.comparison, name="compare-runs"),
    path("runs/<int:run_id>/", runs.result, name="run"),
    path("runs/<int:run_id>/again/", runs.again, name="run-again"),
    path("runs/<int:run_id>/adopt/", runs.adopt, name="adopt-run"),
    path("runs/<int:run_id>/delete/", runs.delete, name="delete-run"),
    path("runs/<int:run_id>/texts/", text_views.texts, name="run-texts"),
    path("runs/<int:run_id>/texts/<int:position>/", text_views.text, name="run-text"),
    path("runs/<int:run_id>/texts.csv", text_views.texts_csv, name="run-csv"),
    path("api/v1/runs/", runs_api.Runs.as_view(), name="api-runs"),
    path("api/v1/runs/<int:run_id>/", runs_api.OneRun.as_view(), name="api-run"),
    path("api/v1/runs/<int:run_id>/adopt/", runs_api.Adopt.as_view(), name="api-adopt-run"),
    path("api/v1/runs/<int:run_id>/texts/", runs_api.RunTexts.as_view(), name="api-run-texts"),
    path(
        "api/v1/runs/<int:run_id>/compare/<int:other_id>/",
        runs_api.Comparison.as_view(),
        name="api-compare",
    ),
    path("runs/<int:run_id>/impact/", impact.impact, name="impact"),
    path("runs/<int:run_id>/review/", impact.review, name="review-words"),
    path("runs/<int:run_id>/try/", impact.try_words, name="try-words"),
    path("runs/<int:run_id>/what-if/", impact.what_if, name="what-if"),
    path("runs/<int:run_id>/over-time/", impact.over_time, name="over-time"),
    path("api/v1/runs/<int:run_id>/impact/", impact_api.RunImpact.as_view(), name="api-impact"),
    path("api/v1/runs/<int:run_id>/what-if/", impact_api.RunWhatIf.as_view(), name="api-what-if"),
    path("evaluate/tables/", tables.new_tables, name="new-tables"),
    path("evaluate/tables/<int:tables_id>/", tables.tables, name="tables"),
    path("evaluate/tables/<int:tables_id>/tests/", tables.tests, name="tables-tests"),
    path("evaluate/tables/<int:tables_id>/delete/", tables.delete, name="delete-tables"),
    path("api/v1/tables/", tables_api.AllTables.as_view(), name="api-all-tables"),
    path("api/v1/tables/<int:tables_id>/", tables_api.OneTables.as_view(), name="api-tables"),
    path("evaluate/english-paper/", english.paper_table, name="paper-table"),
    path("evaluate/sentence/", unlabelled.sentence, name="try-sentence"),
    path("evaluate/files/", unlabelled.score_file, name="score-file"),
    path("evaluate/files/<int:file_id>/", unlabelled.scored_file, name="scored-file"),
    path(
        "api/v1/lexicons/<slug:slug>/score/", unlabelled_api.ScoreText.as_view(), name="api-score"
    ),
    path(
        "api/v1/lexicons/<slug:slug>/scored-files/",
        unlabelled_api.ScoreFile.as_view(),
        name="api-score-file",
    ),
    path(
        "api/v1/scored-files/<int:file_id>/",
        unlabelled_api.OneScoredFile.as_view(),
        name="api-scored-file",
    ),
    path(
        "corpora/<slug:corpus_slug>/transliteration/",
        transliteration.side_by_side,
        name="transliteration",
    ),
    path(
        "corpora/<slug:corpus_slug>/transliteration/words/",
        transliteration.word_list,
        name="roman-words",
    ),
    path(
        "api/v1/corpora/<slug:corpus_slug>/corrections/",
        transliteration_api.CorrectionsView.as_view(),
        name="api-corrections",
    ),
    path("lexicons/<slug:slug>/learn/", learned.learn_page, name="learn"),
    path(
        "api/v1/lexicons/<slug:slug>/learned/",
        learned_api.LearnedView.as_view(),
        name="api-learned",
    ),
    path("lexicons/<slug:slug>/opinions/", opinions.opinions, name="opinions"),
    path(
        "api/v1/lexicons/<slug:slug>/opinions/",
        opinions_api.OpinionsView.as_view(),
        name="api-opinions",
    ),
]
