"""A small English lexicon under review, which needs none of NLTK's data.

Its glosses and examples were written for the demo, and both columns of scores are model-labelled.
"""

from annotation.batches.making import make_batches
from annotation.tagging.saving import NewTag, save_tags
from annotation.tagging.submitting import submit
from annotation.tagging.work import own_items
from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import User
from tarazu_core.formats.candidates import Candidate
from tarazu_core.formats.folding import Scale

BATCH_SIZE = 16
SAMPLE_SHARE = 50

# word | part of speech | sense | gloss | synonyms | example | suggestion | the reviewers' score
_SENSES = """
superb|adjective||of the very highest quality|magnificent|a superb cast|0.875|2
dull|adjective|boring|failing to hold the attention|tedious|a dull lecture|-0.5|-1
dull|adjective|blunt|having no sharp edge|blunt|a dull knife|-0.375|0
cheap|adjective|price|costing little|affordable|cheap tickets|-0.25|1
cheap|adjective|quality|badly made|shoddy|cheap effects|-0.5|-1
delight|noun||great pleasure|joy|a delight to watch|0.75|2
disaster|noun||a complete failure|fiasco|the premiere was a disaster|-0.75|-2
plot|noun|story|the events of a story|storyline|a simple plot|0|0
plot|noun|scheme|a secret plan to do harm|conspiracy|a plot against the king|-0.375|-1
admire|verb||think highly of|respect|I admire her courage|0.5|1
ruin|verb||spoil completely|wreck|the ending ruins the film|-0.5|-2
watch|verb||look at for some time|view|we watched it twice|0|0
gracefully|adverb||with ease and beauty|elegantly|she dances gracefully|0.5|1
poorly|adverb||not well|badly|poorly written|-0.5|-1
cruel|adjective||glad to cause pain|heartless|a cruel joke|-0.875|-2
scene|noun||one part of a play or film|episode|the opening scene|0|0
moving|adjective|feeling|stirring deep feeling|touching|a moving farewell|0.5|1
moving|adjective|motion|changing place|in motion|a moving train|0.125|0
terrific|adjective|good|extremely good|wonderful|a terrific actor|0.75|2
terrific|adjective|great|very great in force|tremendous|a terrific bang|-0.25|0
gem|noun|prized|something small and much admired|treasure|a gem of a film|0.625|2
gem|noun|stone|a cut precious stone|jewel|a ring with three gems|0|0
flaw|noun||a fault that makes a thing less good|defect|the only flaw|-0.5|-1
masterpiece|noun||an artist's finest work|triumph|her last masterpiece|0.375|2
bore|verb|tire|make someone lose interest|weary|the speech bored us|-0.5|-1
bore|verb|drill|make a hole with a tool|drill|bore through rock|0|0
loathe|verb||hate intensely|detest|critics loathed it|-1|-2
enjoy|verb||get pleasure from|like|we enjoyed the show|0.5|1
predictable|adjective||easy to foresee|unsurprising|a predictable ending|0.125|-1
awful|adjective||extremely bad|dreadful|an awful script|-0.875|-2
brilliantly|adverb||with great skill|superbly|brilliantly acted|0.75|2
slowly|adverb||at a low speed|unhurriedly|the door opened slowly|-0.125|0
"""


def add_to_demo(*, supervisor: User, expert: User, linguist: User) -> None:
    """One batch that has passed the gate, and one that waits for the linguist."""
    lexicon = create_lexicon("English demo", "en", slug="english-demo", by=supervisor)
    rows = [line.split("|") for line in _SENSES.strip().splitlines()]
    candidates = [_candidate(*row[:-1]) for row in rows]
    store_import(lexicon, candidates, by=supervisor, name="Model-labelled senses", kind="file")
    by_gloss = {gloss: int(score) for _, _, _, gloss, *_, score in rows}

    reviewed, waiting = make_batches(
        lexicon, linguists=[linguist], expert=expert, size=BATCH_SIZE, share=SAMPLE_SHARE, by=None
    )
    for batch, person in (reviewed, expert), (reviewed, linguist), (waiting, expert):
        items = own_items(batch, person)
        answers = [NewTag(item.entry_id, by_gloss[item.entry.gloss]) for item in items]
        save_tags(batch.pk, answers, by=person)
        submit(batch, by=person)


def _candidate(
    word: str, pos: str, sense: str, gloss: str, synonym: str, example: str, raw: str
) -> Candidate:
    scaled, folded = Scale(-1, 1).fold(float(raw))
    return Candidate(
        word, pos, sense, gloss, None, [example], [synonym], float(raw), scaled, folded
    )
