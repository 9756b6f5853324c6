"""The function that does each kind of job.

The database holds the name on the left, so a function may move. A change to its parameters needs a
migration of `Job.arguments`.
"""

JOB_KINDS = {
    "import": "intake.imports.services.import_upload",
    "undo": "intake.imports.undo.undo_import",
    "copy": "tarazu.lexicons.copying.copy_lexicon",
    "frequent-words": "intake.extraction.services.add_frequent_words",
    "extract": "intake.extraction.services.extract_uploads",
    "generate": "intake.generators.registry.generate",
    "fetch-english": "intake.generators.wordnet.fetch_resources",
    "relearn": "intake.meaning.learning.relearn",
    "lacking-words": "intake.meaning.similar.read_lacking_words",
    "corpus": "evaluation.corpora.uploads.store_upload",
    "movie-reviews": "evaluation.corpora.store.import_movie_reviews",
    "analyse": "evaluation.analysis.jobs.analyse",
    "run": "evaluation.runs.services.evaluate",
    "tables": "evaluation.tables.services.make_tables",
    "score-file": "evaluation.unlabelled.files.score_upload",
    "paper-table": "evaluation.english.table.repeat_experiment",
}

# The generators that a "generate" job can run, in the order in which the page offers them.
GENERATORS = [
    "intake.generators.wordnet.GENERATORS",
    "evaluation.learned.services.GENERATORS",
    "intake.meaning.generator.GENERATORS",
]
