"""Finds a Chromium for Playwright to drive."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.api import wait_for

# The shell is Chromium without its user interface, which takes a third off the tests' time.
NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
)
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


def find_chromium():
    if found := os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None):
        return found
    with sync_playwright() as playwright:
        downloaded = playwright.chromium.executable_path
    return downloaded if Path(downloaded).exists() else None


def intercept(page, pattern, handler=lambda route: route.abort()):
    """`page.route` returns before Chromium applies it to an open page, so this waits for that."""
    page.route(pattern, handler)
    page.route("**/intercepted", lambda route: route.fulfill(status=204))
    wait_for(lambda: page.evaluate("fetch('/intercepted').then(({ status }) => status == 204)"))
