from django.urls import include, path

from annotation.batches import api as batches_api
from annotation.batches import views as batches
from annotation.browse import api as browse_api
from annotation.browse import bulk_views as bulk
from annotation.browse import entry_views as entry
from annotation.browse import merge_views as merging
from annotation.browse import views as browse
from annotation.checks import views as checks
from annotation.dashboard import home_views as home
from annotation.dashboard import views as dashboard
from annotation.exports import api as exports_api
from annotation.exports import views as exports
from annotation.gold import api as gold_api
from annotation.gold import views as gold
from annotation.offline import api as offline_api
from annotation.offline import views as offline
from annotation.panels import reliability
from annotation.panels import views as panels
from annotation.people import views as people
from annotation.releases import views as releases
from annotation.reports import views as reports
from annotation.review import views as review
from annotation.tagging import api as tagging_api
from annotation.tagging import practice_views as practice
from annotation.tagging import views as tagging

api = [
    path("lexicons/<slug:slug>/batches/", batches_api.NewBatches.as_view(), name="api-new-batches"),
    path("batches/", batches_api.Batches.as_view(), name="api-batches"),
    path("batches/<int:batch_id>/", batches_api.OneBatch.as_view(), name="api-batch"),
    path("batches/<int:batch_id>/rounds/", batches_api.Rounds.as_view(), name="api-rounds"),
    path("batches/<int:batch_id>/tags/", tagging_api.Tags.as_view(), name="api-tags"),
    path("batches/<int:batch_id>/comments/", tagging_api.Comments.as_view(), name="api-comments"),
    path("batches/<int:batch_id>/entries/", tagging_api.Work.as_view(), name="api-work"),
    path("batches/<int:batch_id>/submit/", tagging_api.Submit.as_view(), name="api-submit"),
    path("batches/<int:batch_id>/take-back/", tagging_api.TakeBack.as_view(), name="api-take-back"),
    path("batches/<int:batch_id>/sheet/", offline_api.Sheet.as_view(), name="api-sheet"),
    path("lexicons/<slug:slug>/entries/", browse_api.Entries.as_view(), name="api-entries"),
    path("lexicons/<slug:slug>/gold/", gold_api.Gold.as_view(), name="api-gold"),
    path(
        "lexicons/<slug:slug>/reliability/",
        reliability.LexiconReliability.as_view(),
        name="api-reliability",
    ),
    path("lexicons/<slug:slug>/export/", exports_api.LexiconExport.as_view(), name="api-export"),
    path("lexicons/<slug:slug>/tags/", exports_api.TagsExport.as_view(), name="api-export-tags"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("lexicons/", home.lexicons, name="lexicons"),
    path("lexicons/<slug:slug>/", dashboard.dashboard, name="lexicon"),
    path("lexicons/<slug:slug>/overruled/", dashboard.overruled, name="overruled"),
    path("lexicons/<slug:slug>/polar-left/", dashboard.polar_left, name="polar-left"),
    path("lexicons/<slug:slug>/batches/", batches.batches, name="batches"),
    path("lexicons/<slug:slug>/batches/new/", batches.new_batches, name="new-batches"),
    path("lexicons/<slug:slug>/batches/audit/", batches.audit, name="audit"),
    path("lexicons/<slug:slug>/batches/odds/", batches.odds, name="odds"),
    path("lexicons/<slug:slug>/batches/cost/", batches.panel_cost, name="panel-cost"),
    path("lexicons/<slug:slug>/batches/divided/", panels.offer_divided, name="offer-divided"),
    path("lexicons/<slug:slug>/batches/more-raters/", panels.ask_more, name="ask-more"),
    path("lexicons/<slug:slug>/reliability/", reliability.overview, name="reliability"),
    path("lexicons/<slug:slug>/people/<int:person_id>/", people.profile, name="profile"),
    path("lexicons/<slug:slug>/people/me/", people.own_profile, name="own-profile"),
    path("batches/<int:batch_id>/rule/", panels.rule, name="rule-divided"),
    path("batches/<int:batch_id>/", batches.batch, name="batch"),
    path("batches/<int:batch_id>/tag/", tagging.tag, name="tag"),
    path("batches/<int:batch_id>/submit/", tagging.submit, name="submit"),
    path("batches/<int:batch_id>/take-back/", tagging.take_back, name="take-back"),
    path("batches/<int:batch_id>/offline/", offline.offline, name="offline"),
    path("batches/<int:batch_id>/sheet/", offline.sheet, name="sheet"),
    path("lexicons/<slug:slug>/review/", review.review, name="review"),
    path("lexicons/<slug:slug>/review/count/", review.count, name="review-count"),
    path("lexicons/<slug:slug>/review/names/", review.hide_names, name="hide-names"),
    path("lexicons/<slug:slug>/rulings/", review.by_reason, name="rulings"),
    path("lexicons/<slug:slug>/rulings/<int:item_id>/", review.word_of_batch, name="ruling"),
    path("batches/<int:batch_id>/rounds/<int:number>/", reports.report, name="round-report"),
    path("batches/<int:batch_id>/rounds/<int:number>/csv/", reports.report_csv, name="round-csv"),
    path("lexicons/<slug:slug>/checks/", review.by_reason, {"reason": "checks"}, "checks"),
    path("batches/<int:batch_id>/hints/", checks.batch_hints, name="batch-hints"),
    path("lexicons/<slug:slug>/words/", browse.entries, name="entries"),
    path("lexicons/<slug:slug>/words/count/", browse.count, name="count-entries"),
    path("lexicons/<slug:slug>/words/scores/", browse.save_scores, name="save-scores"),
    path("lexicons/<slug:slug>/words/batch/", browse.send_to_batch, name="batch-entries"),
    path("lexicons/<slug:slug>/words/change/", bulk.change_words, name="change-entries"),
    path("lexicons/<slug:slug>/words/corrections/", bulk.corrections, name="corrections"),
    path("lexicons/<slug:slug>/words/file/", browse.download_selection, name="download-entries"),
    path("lexicons/<slug:slug>/words/new/", browse.add, name="add-entry"),
    path("lexicons/<slug:slug>/words/gold/", gold.gold, name="gold"),
    path("lexicons/<slug:slug>/practice/", practice.practice, name="practice"),
    path("lexicons/<slug:slug>/words/merge/", merging.merge, name="merge-entries"),
    path("words/<int:entry_id>/", entry.entry, name="entry"),
    path("words/<int:entry_id>/separate/", merging.undo, name="undo-merge"),
    path("releases/<int:release_id>/", releases.release, name="release"),
    path("releases/<int:release_id>/download/", releases.release_file, name="download-release"),
    path("releases/<int:release_id>/changes/", releases.comparison, name="compare-releases"),
    path("lexicons/<slug:slug>/export/", exports.export, name="export"),
    path("lexicons/<slug:slug>/export/entries/", exports.entries_file, name="export-entries"),
    path("lexicons/<slug:slug>/export/tags/", exports.tags_file, name="export-tags"),
    path("api/v1/", include(api)),
]
