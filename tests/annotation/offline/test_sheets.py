import io

import openpyxl
import pytest
from django.urls import reverse

from annotation.batches.making import make_batches
from annotation.offline.references import read_reference
from annotation.offline.uploads import upload_answers
from annotation.offline.workbook import workbook_for
from annotation.tagging.saving import NewTag, save_drafts, save_tags
from annotation.tagging.submitting import submit
from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from tarazu_core.errors import TarazuError
from tarazu_core.formats.candidates import Candidate
from tests.files import body, saved, upload
from tests.lab import add_gold, one_batch, own_ids, play_round, wrong


class Sheet:
    def __init__(self, batch, user, data=None):
        self.batch, self.user = batch, user
        self.book = openpyxl.load_workbook(io.BytesIO(data or workbook_for(batch, user)))
        self.names = [cell.value for cell in self.book["Words"][1]]

    def fill(self, name, *values):
        for row, value in enumerate(values, 2):
            self.book["Words"].cell(row, self.names.index(name) + 1).value = value
        return self

    def upload(self, by=None):
        return upload_answers(self.batch, saved(self.book), "a.xlsx", by=by or self.user)


@pytest.fixture
def batch(lexicon, linguist, expert):
    return one_batch(lexicon, linguist, expert, count=4, share=50, raw=1, scaled=1, folded=1)


def answers(batch):
    tags = (item.linguist_tag for item in batch.items.all())
    return [tag and (tag.flag or tag.score) for tag in tags]


def test_the_answers_in_a_sheet_become_the_linguist_s_tags(batch, linguist, client_of):
    client = client_of(linguist)
    sheet = Sheet(batch, linguist, body(client.get(reverse("sheet", args=[batch.pk]))))
    sheet.fill("score", 0, "−۲").fill("flag", None, None, "Not a word").fill("comment", "-ve?")
    page = client.post(reverse("offline", args=[batch.pk]), {"file": upload(saved(sheet.book))})
    assert (page.context["outcome"].saved, page.context["outcome"].empty) == (3, 1)
    assert answers(batch) == [0, -2, "not-a-word", None]
    assert batch.tags.earliest("id").comment == "-ve?"


def test_a_sheet_can_be_uploaded_again_as_work_goes_on(batch, linguist):
    sheet = Sheet(batch, linguist)
    assert sheet.fill("score", 1, 1).upload().saved == 2
    assert sheet.upload().unchanged == 2
    assert sheet.fill("score", 2, 1, 0).upload().saved == 2
    assert sheet.fill("score", 1).upload().saved == 1
    assert (answers(batch), batch.tags.count()) == ([1, 1, 0, None], 5)


def test_an_old_sheet_never_overwrites_newer_work(batch, linguist):
    first, second, *_ = own_ids(batch, linguist)
    save_tags(batch.pk, [NewTag(first, 1)], by=linguist)
    sheet = Sheet(batch, linguist).fill("score", 1, 2, 0)
    save_tags(batch.pk, [NewTag(first, -1), NewTag(second, -2)], by=linguist)
    outcome = sheet.upload()
    assert answers(batch) == [-1, -2, 0, None]
    assert [(row["line"], "newer" in row["reason"]) for row in outcome.problems] == [(3, True)]
    assert batch.tags.get(applied=False).score == 2


def test_a_sheet_changes_nothing_after_the_round_is_submitted(batch, linguist):
    sheet = Sheet(batch, linguist)
    sheet.fill("score", 1, 1, 1, 1).upload()
    submit(batch, by=linguist)
    assert "already submitted" in sheet.fill("score", 2).upload().problems[0]["reason"]
    assert answers(batch) == [1, 1, 1, 1]


def test_bad_rows_are_named_and_the_others_saved(batch, linguist):
    sheet = Sheet(batch, linguist).fill("score", 3, 1, 1, 2).fill("flag", None, "wrong-pos")
    sheet.book["Words"]["A4"] = sheet.book["Words"]["A5"].value  # as after sorting one column
    assert [row["line"] for row in sheet.upload().problems] == [2, 3, 4]
    assert answers(batch) == [None, None, None, 2]


def test_the_expert_s_sheet_holds_the_sample_and_no_suggestion(batch, linguist, expert, api_of):
    url = reverse("api-sheet", args=[batch.pk])
    sheet = Sheet(batch, expert, body(api_of(expert).get(url))).fill("score", 1, 2)
    assert "suggestion" in set(Sheet(batch, linguist).names) - set(sheet.names)
    assert sheet.book["Words"].max_row == 3
    with pytest.raises(TarazuError, match="somebody else"):
        sheet.upload(by=linguist)
    sent = api_of(expert).post(url, {"file": upload(saved(sheet.book))}, "multipart")
    assert sent.json() == {"saved": 2, "unchanged": 0, "empty": 0, "problems": []}


def test_a_returned_batch_shows_the_expert_s_answers_and_takes_a_contest(batch, linguist):
    play_round(batch, wrong)
    sheet = Sheet(batch, linguist)
    shown = [row[sheet.names.index("contest")] for row in sheet.book["Words"].values][1:]
    assert "expert's answer" in sheet.names
    outcome = sheet.fill("contest", *(cell and "yes" for cell in shown)).upload()
    assert ["needs a reason" in row["reason"] for row in outcome.problems] == [True, True]
    outcome = sheet.fill("comment", *(cell and "See the dictionary" for cell in shown)).upload()
    assert (outcome.saved, outcome.unchanged, batch.tags.filter(contests=True).count()) == (2, 2, 2)


def test_a_sheet_saved_as_csv_is_read_and_another_file_is_not(batch, linguist):
    rows = Sheet(batch, linguist).fill("score", -1).book["Words"].values
    text = "\n".join(";".join("" if c is None else str(c) for c in row) for row in rows)
    assert upload_answers(batch, text.encode(), "a.csv", by=linguist).saved == 1
    with pytest.raises(TarazuError, match="reference"):
        upload_answers(batch, b"word,score\na,1\n", "a.csv", by=linguist)


def test_long_guidelines_and_a_sheet_of_one_s_own_do_not_hide_the_words(batch, linguist):
    sheet = Sheet(batch, linguist).fill("score", 1)
    for number in range(60):
        sheet.book["Guidelines"].append([f"{number}. One more rule"])
    sheet.book.create_sheet("Mine", 0).append(["word", "score"])
    assert sheet.upload().saved == 1


def test_a_file_that_cannot_be_read_is_refused_with_what_a_linguist_can_do(batch, linguist):
    with pytest.raises(TarazuError, match=r"Upload the sheet that you downloaded.*damaged"):
        upload_answers(batch, b"PK\x03\x04 cut short", "a.xlsx", by=linguist)


def test_letters_lost_in_saving_are_named_as_the_cause(batch, linguist):
    [problem] = Sheet(batch, linguist).fill("word", "????").fill("score", 1).upload().problems
    assert "letters were lost" in problem["reason"]


def test_sorting_by_the_reference_does_not_gather_the_hidden_checks(lexicon, linguist, supervisor):
    gold = add_gold(lexicon, supervisor)
    batch = one_batch(lexicon, linguist, None)
    sheet, ids = Sheet(batch, linguist), own_ids(batch, linguist)
    numbers = [read_reference(row[-1]).item for row in list(sheet.book["Words"].values)[1:]]
    assert numbers == sorted(numbers) and ids != sorted(ids)
    assert sheet.fill("score", *(gold.get(pk, 0) for pk in ids)).upload().saved == 50
    assert submit(batch, by=linguist).state == "accepted"


def test_a_sheet_of_the_first_release_takes_a_contest_with_no_reason(batch, linguist):
    play_round(batch, wrong)
    sheet = Sheet(batch, linguist)
    codes = [read_reference(row[-1]) for row in sheet.book["Words"].values][1:]
    entry_of = dict(batch.items.values_list("pk", "entry"))
    references = [str(code._replace(edition="T", item=entry_of[code.item])) for code in codes]
    assert sheet.fill("reference", *references).fill("contest", "yes").upload().saved == 1
    assert batch.tags.get(contests=True).comment == ""


def test_a_sheet_with_a_broken_letter_is_refused_in_a_linguist_s_terms(batch, linguist):
    broken = "word,score,reference\nخوبصورت,1,x\nبدصورت,1,y\n".encode().replace(b"\xae", b"", 1)
    with pytest.raises(TarazuError, match=r"downloaded here, as xlsx\.$"):
        upload_answers(batch, broken, "a.csv", by=linguist)


# With a lone dash among the rows' random codes, the encoding would sometimes be refused as unclear.
@pytest.mark.parametrize(
    "remark", [", rare", " – it’s rare in the news, and that’s why I’m not sure of the score"]
)
def test_a_sheet_saved_as_windows_1252_spoils_no_comment(linguist, remark):
    english = create_lexicon("English", "en", by=None)
    words = [Candidate(word) for word in ("good", "bad", "odd", "fine")]
    store_import(english, words, by=None, name="words", kind="file")
    ids = list(english.entries.order_by("id").values_list("id", flat=True))
    [batch] = make_batches(english, ids, linguists=[linguist], expert=None, by=None, size=4)
    stored = f"یہ لفظ{remark}"
    save_tags(batch.pk, [NewTag(pk, 1, comment=stored) for pk in ids[:2]], by=linguist)
    sheet = Sheet(batch, linguist).fill("score", 1, 2, 0, 0)
    rows = sheet.fill("comment", stored, stored, "نیا لفظ", "Really??").book["Words"].values
    text = "\n".join(";".join("" if c is None else str(c) for c in row) for row in rows)
    outcome = upload_answers(batch, text.encode("cp1252", "replace"), "a.csv", by=linguist)
    assert [(row["line"], "letters" in row["reason"]) for row in outcome.problems] == [(4, True)]
    assert answers(batch) == [1, 2, None, 0]
    comments = batch.tags.order_by("id").values_list("comment", flat=True)
    assert list(comments) == [stored] * 3 + ["Really??"]


def test_a_sheet_of_an_earlier_round_leads_to_a_fresh_one(batch, linguist, expert, client_of):
    sheets = [
        Sheet(batch, user).fill("score", 1).fill("comment", "a") for user in (linguist, expert)
    ]
    play_round(batch, wrong)
    for sheet in sheets:
        url = reverse("offline", args=[batch.pk])
        page = client_of(sheet.user).post(url, {"file": upload(saved(sheet.book))}).text
        assert "Give these answers in a fresh sheet" in page
        assert "upload the sheet again" not in page
        assert Sheet(batch, sheet.user).fill("score", 1).fill("comment", "a").upload().saved == 1


def test_a_comment_on_an_unscored_word_joins_its_answer_from_a_sheet(batch, linguist):
    first, second, *_ = own_ids(batch, linguist)
    before = Sheet(batch, linguist).fill("score", 1)
    save_drafts(batch.pk, [NewTag(first, comment="Hm"), NewTag(second, comment="Ask")], by=linguist)
    after = Sheet(batch, linguist)
    assert (after.upload().empty, after.upload().problems) == (4, [])
    assert (before.upload().saved, before.upload().unchanged) == (1, 1)
    assert after.fill("score", None, 2).upload().saved == 1
    assert list(batch.tags.order_by("id").values_list("comment", flat=True)) == ["Hm", "Ask"]
