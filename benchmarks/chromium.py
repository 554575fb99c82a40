"""Chromium on a running install, with a clock from each key press to the frame that follows it."""

import statistics
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.api import PASSWORD
from tests.support.browser import QUIET, find_chromium

# A task that is posted from a frame's callback runs once that frame has been drawn. With `watch`,
# the clock runs on until that element's text has changed.
CLOCK = """
window.paints = [];
addEventListener("keydown", (event) => {
  const text = () => document.querySelector(window.watch)?.textContent;
  const before = window.watch && text();
  const frame = () => {
    if (window.watch && (text() === before || !text())) return requestAnimationFrame(frame);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => paints.push(performance.now() - event.timeStamp);
    port2.postMessage(0);
  };
  if (window.timed?.includes(event.key)) requestAnimationFrame(frame);
}, true);
"""


@contextmanager
def annotating(install, member):
    """The member's annotation page, with its first unit on screen."""
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=QUIET) as browser,
    ):
        context = browser.new_context(base_url=install.url, viewport={"width": 1366, "height": 800})
        context.request.post("/api/session", data={"username": member.name, "password": PASSWORD})
        context.add_init_script(CLOCK)
        page = context.new_page()
        page.goto(f"/projects/{member.project}/annotate")
        page.wait_for_selector(".unit")
        yield page


def time_keys(page, *keys, watch=None):
    page.evaluate("(options) => Object.assign(window, options)", {"timed": keys, "watch": watch})
    page.evaluate("paints.length = 0")


def slowest_paint(page, count):
    """The 95th percentile in milliseconds, once that many key presses have been drawn."""
    page.wait_for_function("(count) => paints.length >= count", arg=count)
    return statistics.quantiles(page.evaluate("paints"), n=20)[-1]
