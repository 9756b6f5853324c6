"""From a key press to the next word on screen, in Chromium.

python -m benchmarks.keys
"""

import benchmarks.scratch  # noqa: F401

# isort: split
import json
import os
import shutil
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import sync_playwright

from benchmarks import lab
from benchmarks.measuring import print_hardware, show, spread
from tests.servers import Server

WATCHER = Path(__file__).with_suffix(".js").read_text()
ONLY_HERE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def key_to_next_word(url, cookies, selector, keys, count, pause_ms=150):
    """`keys` answer one word. The clock starts at the last of them."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[ONLY_HERE]
        )
        page = browser.new_page()
        pairs = (cookie.split("=", 1) for cookie in cookies.split("; "))
        page.context.add_cookies(
            [{"name": n, "value": v, "url": urljoin(url, "/")} for n, v in pairs]
        )
        page.add_init_script(f"({WATCHER})({json.dumps(selector)}, {json.dumps(keys)})")
        page.goto(url, wait_until="networkidle")
        times = []
        for _ in range(count):
            page.wait_for_timeout(pause_ms)
            with page.expect_console_message(
                lambda line: line.text.startswith("next word")
            ) as said:
                for key in keys:
                    page.keyboard.press(key)
            times.append(float(said.value.text.split()[-1]) / 1000)
        browser.close()
        return times


def on_our_screen(server, linguist, count):
    """Takes over the linguist's last batch."""
    batch_id = linguist.waiting[0][0]
    linguist.waiting = [word for word in linguist.waiting if word[0] != batch_id]
    url, cookies = f"{server.url}/batches/{batch_id}/tag/", linguist.remote.headers["Cookie"]
    return key_to_next_word(url, cookies, "#word", ["f"], count)


def main():
    print_hardware()
    with Server(os.environ) as server:
        [linguist] = lab.linguists_at_work(server.port, lab.full_lexicon(), 1)
        show("Key to next word, drawn", spread(on_our_screen(server, linguist, 200)))


if __name__ == "__main__":
    main()
