"""Every kind of page that the demo links to, checked by axe and for sideways scrolling."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error

from tests.needs import ROOT, missing
from tests.servers import Server, on_folder

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    const found = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    const page = document.documentElement;
    return found.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`)
        .concat(page.scrollWidth > page.clientWidth ? ["wider than the screen"] : []);
}"""
LAPTOP = {"viewport": {"width": 1366, "height": 768}, "color_scheme": "light"}
PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    if not AXE.exists():
        missing("axe is not installed: npm install --no-save axe-core")
    with Server(on_folder(tmp_path_factory.mktemp("demo")), "--demo") as server:
        yield server


def kind_of(path):
    """Pages that differ only in an id are of one kind, except batches, which differ by state."""
    if re.fullmatch(r"/batches/[1-4]/(tag/)?", path):
        return path
    return re.sub(r"\d+|(?<=^/lexicons/)[^/]+", "#", path)


def open_if_page(page, path):
    """The answer, or None if the address gives a file."""
    try:
        answer = page.goto(path)
    except Error as failure:
        if "Download is starting" not in failure.message:
            raise
        return None
    return answer if "html" in answer.headers["content-type"] else None


def faults_on_pages_reachable_from(page, start):
    waiting, seen, faults = [start], {kind_of(start)}, {}
    page.add_init_script(path=AXE)
    while waiting:
        path = waiting.pop(0)
        if not (answer := open_if_page(page, path)):
            continue
        if found := page.evaluate(SERIOUS) + ([] if answer.ok else [answer.status]):
            faults[path] = found
        for link in page.eval_on_selector_all(
            "a[href^='/']:not([href*='download='])", "all => all.map(a => a.getAttribute('href'))"
        ):
            path = urlsplit(link).path
            if kind_of(path) not in seen and not path.startswith(("/admin/", "/api/")):
                seen.add(kind_of(path))
                waiting.append(path)
    return faults, seen


@pytest.mark.parametrize(
    ("role", "language", "screen", "least"),
    [
        ("supervisor", "en", LAPTOP, 35),
        ("supervisor", "en", PHONE, 35),
        ("linguist", "en", LAPTOP, 10),
        ("linguist", "ur", PHONE, 10),
    ],
    ids=["supervisor-laptop", "supervisor-phone", "linguist-laptop", "linguist-urdu-phone"],
)
def test_no_page_has_a_serious_violation(demo, open_page, role, language, screen, least):
    page = open_page(demo.url, **screen)
    page.goto("/sign-in/")
    page.locator(f"[formaction='/demo/{role}/']").click()
    page.wait_for_url("/")
    page.goto("/account/")
    page.locator("[name=language]").select_option(language)
    page.locator("[name=full_name]").press("Enter")
    page.wait_for_url("/")
    faults, seen = faults_on_pages_reachable_from(page, "/")
    assert not faults, "\n".join(f"{path}: {found}" for path, found in faults.items())
    assert len(seen) >= least
