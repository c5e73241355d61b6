from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

import athas_widgets as aw
from tests.browser import servers

expect.set_options(timeout=45_000)
SCREENSHOTS = Path(__file__).parents[2] / "screenshots"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = servers.launch_chromium(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Each in a browser of its own. The test fails if one throws, or asks another host."""
    contexts, faults = [], []

    def note_request(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            faults.append(f"asked for {request.url}")

    def open_page(viewport=servers.LAPTOP, scheme="light", *, strict=True):
        contexts.append(
            browser.new_context(viewport=viewport, color_scheme=scheme, ignore_https_errors=True)
        )
        contexts[-1].set_default_timeout(45_000)
        page = contexts[-1].new_page()
        page.on("request", note_request)
        if strict:
            page.on("pageerror", lambda error: faults.append(error.stack))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def serve(home, closing):
    """Runs the `athas` command with these arguments."""
    return lambda *arguments, **options: closing(servers.athas(home, *arguments, **options))


@pytest.fixture
def demo(tmp_path, closing):
    """A ready party in a file, for `serve("open", campaign.path)`."""
    return lambda rules="5e": closing(aw.Campaign.demo(rules, tmp_path / f"{rules}.athas", seed=7))


@pytest.fixture
def snap():
    """Saves a screenshot under screenshots/, to be looked at."""
    return lambda page, name, **options: page.screenshot(
        path=SCREENSHOTS / f"{name}.png", animations="disabled", **options
    )
