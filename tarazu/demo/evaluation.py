"""The demo's corpus and its finished run. The sentences and their labels are model-made."""

from collections.abc import Iterator

from intake.imports.store import store_import
from lexicon_app.models import Lexicon, User
from tarazu.demo.words import labelled_words
from tarazu_core.formats.candidates import Candidate

_TEXTS = {
    "positive": """
        اس ہوٹل کا کھانا بہترین اور عملہ مہربان ہے۔
        دوست کی کامیابی سے گھر میں خوشی آ گئی۔
        نیا پل مضبوط بھی ہے اور خوبصورت بھی۔
        استاد نے مشکل سبق آسان کر دیا، بہت اچھا لگا۔
        بارش کے بعد موسم دلکش ہو گیا۔
        یہ کتاب ہر طالب علم کے لیے مفید ہے۔
        ٹیم کی محنت رنگ لائی اور شاندار فتح ملی۔
        گاؤں میں اب امن اور سکون ہے۔
        دکاندار ایماندار ہے اور پھل تازہ ہیں۔
        علاج کے بعد امی کی صحت بہتر ہے۔
        سفر میں کوئی پریشانی نہیں ہوئی۔
        اس فون کا کیمرا برا نہیں۔
        بریانی لذیذ تھی، مزہ آ گیا۔
        آپ کی آواز لاجواب ہے۔
        پڑوسیوں نے بروقت مدد کی۔
        کل کا میچ زبردست تھا۔
        بیٹی کو وظیفہ ملا تو آنکھوں میں آنسو آ گئے۔
        کمرہ صاف، روشن اور پرسکون تھا۔
    """,
    "negative": """
        کمرہ میلا تھا اور پنکھا خراب۔
        رشوت اور دھوکا اس دفتر کا معمول ہے۔
        گاڑی کی تاخیر سے بڑا نقصان ہوا۔
        اتنا مہنگا کھانا اور اتنا پھیکا!
        جنگ صرف تباہی لاتی ہے۔
        گلی میں رات بھر شور اور جھگڑا رہا۔
        بیرا بدتمیز تھا، یہ بدترین تجربہ رہا۔
        بچہ تین دن سے بیمار ہے اور بخار اتر ہی نہیں رہا۔
        یہ راستہ رات کو محفوظ نہیں۔
        اس بار نتیجہ اچھا نہیں آیا۔
        قرض کا بوجھ بڑھتا جا رہا ہے۔
        صاحب نے ہماری درخواست پھاڑ کر پھینک دی۔
        بجلی روزانہ آٹھ گھنٹے غائب رہتی ہے۔
        فلم بالکل فضول تھی۔
        پینے کا پانی صاف نہیں اور کوئی سنتا نہیں۔
        مزدوروں پر ظلم شرمناک ہے۔
        کپڑا گھٹیا نکلا اور رنگ اتر گیا۔
        اس نے پھر وعدہ توڑ دیا۔
    """,
    "neutral": """
        دفتر نو بجے کھلتا ہے۔
        کتاب میز پر رکھی ہے۔
        سالانہ اجلاس اگلے ہفتے ہوگا۔
        یہ سڑک بازار کی طرف جاتی ہے۔
        صاحب ابھی کمرے میں ہیں۔
        اخبار روزانہ سات بجے آتا ہے۔
        قومی اسمبلی کا اجلاس پیر کو ہے۔
        دریا شہر کے مشرقی حصے سے گزرتا ہے۔
        شاید وہ کل لاہور جائیں۔
        چائے میں ایک چمچ چینی ڈالیں۔
        میری خالہ ملتان میں رہتی ہیں۔
        فارم پر اپنا نام اور پتا لکھیں۔
    """,
}


def add_to_demo(lexicon: Lexicon, *, supervisor: User) -> None:
    from evaluation.corpora.store import store_corpus
    from evaluation.runs.services import evaluate
    from tarazu_core.formats.corpora.reading import Written, sort_out
    from tarazu_core.scoring.options import Options

    # Few of the demo's batches are accepted yet, so suggestions stand in for the other words.
    name = "Model-labelled suggestions, with simulated mistakes"
    store_import(lexicon, list(_rough_suggestions()), by=supervisor, name=name, kind="file")
    texts = [
        (text.strip(), label)
        for label, lines in _TEXTS.items()
        for text in lines.strip().split("\n")
    ]
    corpus = store_corpus(
        sort_out([Written(line, *row) for line, row in enumerate(texts, 1)]),
        "demo-sentences",
        "ur",
        by=supervisor,
        name="Demo sentences (model-labelled)",
        credit="model-labelled; written for this demo, so its figures prove nothing",
    )
    for negation in False, True:
        evaluate(lexicon, corpus, Options(negation=negation), by=supervisor)


def _rough_suggestions() -> Iterator[Candidate]:
    """Every other word is taken for neutral, so that review has something to mend."""
    for number, (spelling, pos, label) in enumerate(labelled_words()):
        score = 0 if number % 2 else label
        yield Candidate(spelling, pos, raw=score, scaled=score, folded=score)
