from urllib.parse import urlsplit

import psycopg

from tests.installation import Installation
from tests.remote import answer
from tests.servers import Server, on_folder


def test_two_servers_and_their_workers_share_only_a_database_and_a_key(
    postgres, tmp_path, open_page
):
    shared = {"DATABASE_URL": postgres.new_database(), "TARAZU_SECRET_KEY": "shared by both"}
    lab = Installation(on_folder(tmp_path / "commands") | shared, tmp_path)
    with (
        Server(on_folder(tmp_path / "one") | shared) as one,
        Server(on_folder(tmp_path / "two") | shared) as two,
    ):
        page = open_page(one.url)
        page.goto(urlsplit(lab.person["link"]).path)
        for field in page.locator("input[type=password]").all():
            field.fill("a long enough password")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        page.goto(f"{two.url}/account/")
        assert page.url == f"{two.url}/account/"

        batch, [entry, *_] = lab.at(one).new_batch()
        sent_to_both = [lab.at(s).tag(batch, a) for a in [answer(entry, 2)] for s in (one, two)]
        assert [r.json()["results"][0]["status"] for r in sent_to_both] == ["saved", "repeated"]

        # With its own worker asleep, what a server is given must reach the other's worker.
        for number, server in enumerate((one, two)):
            caller, sleeper = lab.at(server), server.worker()
            sleeper.suspend()
            try:
                job = caller.end_of(caller.start_import(5000, skip=50 + 5000 * number))
            finally:
                sleeper.resume()
            assert job["state"] == "done"
        assert lab.at(one).count_words() == 10_050

    with psycopg.connect(shared["DATABASE_URL"]) as database:
        assert database.execute("SELECT count(*) FROM lexicon_app_import").fetchone() == (3,)
