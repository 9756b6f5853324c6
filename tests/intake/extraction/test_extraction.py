from django.urls import reverse

from tests.files import command_report, upload

TAGGED = "اچھا/ADJ دوست/NOUN آیا/VERB ہے/AUX\nدوست/NOUN نے/ADP اچھا/ADV لکھا/VERB"


def test_the_pages_add_words_through_a_job(lexicon, supervisor, client_of, run_jobs):
    client, files = client_of(supervisor), [upload(TAGGED), upload("دوست/NN")]
    client.post(
        reverse("extract", args=[lexicon.slug]), {"corpus": files, "top": 1, "collocations": 0}
    )
    assert client.get(run_jobs().result_url).context["report"]["added"] == 1
    assert lexicon.entries.get().frequency == 3
    client.post(reverse("frequent-words", args=[lexicon.slug]), {"top": 20})
    assert client.get(run_jobs().result_url).context["report"]["rows"] == 20


def test_the_api_and_the_command_give_the_same_words(
    lexicon, supervisor, api_of, run_jobs, tmp_path
):
    (path := tmp_path / "a.txt").write_text(TAGGED, "utf-8")
    asked = {"corpus": [upload(path.read_bytes())]}
    api_of(supervisor).post(reverse("api-extract", args=[lexicon.slug]), asked, "multipart")
    assert run_jobs().state == "done"
    report = command_report("extract_words", path, "--lexicon", lexicon.slug)
    assert (report["added"], report["unchanged"]) == (0, 5)
