import re

from django.utils.html import strip_tags

from tests.lab import one_batch, play_round, wrong

# Names of keys, formats and people, and the lexicon's own name and dictionaries.
STAYS_IN_LATIN = {"Enter", "Space", "Esc", "CSV", "English", "Urdu", "Tarazu", "linguist", "expert"}


def test_the_linguists_pages_are_wholly_in_urdu(lexicon, linguist, expert, client_of):
    lexicon.guidelines.all().delete()
    lexicon.dictionaries, lexicon.guideline_version = [], 0
    lexicon.save()
    batch = one_batch(lexicon, linguist, expert, raw=1, scaled=1, folded=1)
    play_round(batch, wrong)
    client, here = client_of(linguist), batch.get_absolute_url()
    client.post("/account/", {"language": "ur"})
    report = batch.rounds.first().get_absolute_url()
    for url in ("/", "/account/", here, f"{here}tag/", f"{here}offline/", report, "/nowhere/"):
        page = client.get(url).text
        text = strip_tags(re.sub(r"<script.*?</script>|&\w+;", "", page.replace("<", " <")))
        assert '<html lang="ur" dir="rtl">' in page
        assert (url, set(re.findall(r"[A-Za-z]{3,}", text)) - STAYS_IN_LATIN) == (url, set())
