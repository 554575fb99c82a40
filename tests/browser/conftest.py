"""Chromium on the real pages. Any script error, or anything the CSP blocks, fails the test."""

from pathlib import Path

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.browser.screen import Screen
from tests.support.api import PASSWORD
from tests.support.browser import QUIET, find_chromium
from tests.support.corpora import OUTLINE
from tests.support.server import QUICK_AND_SEEDED, Install

expect.set_options(timeout=20_000)

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
FINDINGS = """async (options) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...options });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ nodes }) => nodes.map((node) => `${node.html} ${node.failureSummary}`));
}"""


@pytest.fixture(scope="module")
def browser():
    """Not for the whole run: Django refuses database calls while Playwright's loop is open."""
    if not (settings.PAGES_FOLDER / "index.html").exists():
        pytest.skip("The pages are not built: run `make pages`.")
    path = find_chromium()
    if path is None:
        pytest.skip("No Chromium: install it, or give its path in CHROMIUM.")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=QUIET) as launched,
    ):
        yield launched


@pytest.fixture(scope="module")
def site():
    """One running install for a module's tests."""
    with Install(QUICK_AND_SEEDED) as running:
        yield running.serve()


@pytest.fixture(scope="module")
def admin(site):
    """The site's admin, `lead`, through the API."""
    return site.create_admin()


@pytest.fixture
def open_page(browser):
    """`open_page(site, "/projects/1", "lead")` gives a new browser profile, signed in if named."""
    contexts, problems = [], []

    def note(message):
        # Chromium also logs every refused request, and many tests make one on purpose.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            problems.append(message.text)

    def opened(site, path="/", username=None, **profile):
        profile.setdefault("viewport", {"width": 1280, "height": 800})
        context = browser.new_context(base_url=site.url, **profile)
        contexts.append(context)
        context.on("console", note)
        context.on("weberror", lambda error: problems.append(str(error.error)))
        if username:
            credentials = {"username": username, "password": PASSWORD}
            assert context.request.post("/api/session", data=credentials).ok
        page = context.new_page()
        page.goto(path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture(scope="module")
def signed_in(site, admin, browser):
    """The cookies of `lead`, since checking a password is slow on purpose."""
    with browser.new_context(base_url=site.url) as context:
        context.request.post("/api/session", data={"username": "lead", "password": PASSWORD})
        return context.storage_state()


@pytest.fixture
def project(admin):
    """Its units are served in the order of their import."""
    project = admin.create_project(multiple=True, goal="code_all")
    project.define(OUTLINE)
    return project


@pytest.fixture
def begin(site, project, open_page, signed_in):
    """`begin(lines)` imports them, starts the project and opens its first unit."""

    def opened(lines, page="annotate", member=None, profile=None, **options):
        project.import_lines(lines, **options)
        project.start()
        name, cookies = (member.name, None) if member else (None, signed_in)
        path = f"/projects/{project.project}/{page}"
        screen = Screen(
            open_page(site, path, name, storage_state=cookies, **profile or {}), member or project
        )
        expect(screen.unit).to_be_visible()
        return screen

    return opened


@pytest.fixture
def audit():
    """`audit(page, name)` notes what axe finds in both themes. Any finding fails the test."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm ci` in frontend.")
    source, found = AXE.read_text("utf-8"), []

    def check(page, name):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        # Only the colours differ between the themes.
        colours = {"runOnly": ["color-contrast", "link-in-text-block"]}
        for scheme, options in [("dark", colours), ("light", {})]:
            page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            found.extend(f"{name}, {scheme}: {each}" for each in page.evaluate(FINDINGS, options))

    yield check
    assert not found, "\n".join(found)
