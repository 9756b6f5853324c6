"""The function that does each kind of job.

The database holds the name on the left, so a function may move. A change to its parameters needs a
migration of `Job.arguments`.
"""

JOB_KINDS = {
    "import": "intake.imports.services.import_upload",
    "undo": "intake.undoing.services.undo_import",
    "frequent-words": "intake.extraction.services.add_frequent_words",
    "extract": "intake.extraction.services.extract_uploads",
    "generate": "intake.generators.services.generate",
    "fetch-english": "intake.generators.services.fetch_resources",
    "corpus": "evaluation.corpora.uploads.store_upload",
    "movie-reviews": "evaluation.corpora.store.import_movie_reviews",
    "analyse": "evaluation.analysis.jobs.analyse",
    "run": "evaluation.runs.services.evaluate",
    "learn": "evaluation.learned.services.learn",
    "score-file": "evaluation.unlabelled.files.score_upload",
    "paper-table": "evaluation.english.table.repeat_experiment",
}
