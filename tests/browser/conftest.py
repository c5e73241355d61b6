from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect, sync_playwright

import athas_widgets as aw
from athas_widgets.access import keys
from athas_widgets.access.keys import Grant
from tests.browser import servers

expect.set_options(timeout=45_000)
SCREENSHOTS = Path(__file__).parents[2] / "screenshots"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A failure's report says what each page was refusing or warning of."""
    report = yield
    if report.failed and (browser := item.funcargs.get("browser")):
        for page in (page for context in browser.contexts for page in context.pages):
            with suppress(Error):
                report.sections.append((page.url, str(page.get_by_role("alert").all_inner_texts())))
    return report


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        # No page lives long enough to repay the optimising of its scripts.
        chromium = servers.launch_chromium(playwright, "--js-flags=--no-turbofan --no-maglev")
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser, request):
    """Opens pages that share no storage. The test fails if one throws, or asks another host."""
    contexts, faults, sockets = [], [], set()

    def note_failure(sent):
        """The browser can find no other host, so whatever it asks of one fails."""
        address = urlsplit(sent.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            faults.append(f"asked for {sent.url}")

    def open_page(viewport=servers.LAPTOP, scheme="light", *, strict=True):
        contexts.append(
            browser.new_context(viewport=viewport, color_scheme=scheme, ignore_https_errors=True)
        )
        contexts[-1].set_default_timeout(45_000)
        page = contexts[-1].new_page()
        page.on("requestfailed", note_failure)
        page.on("websocket", lambda socket: sockets.add(socket.url))
        if strict:
            page.on("pageerror", lambda error: faults.append(error.stack))
        return page

    yield open_page
    for context in contexts:
        context.close()
    for socket in sockets if "shared" in request.fixturenames else ():
        servers.end_kernel(request.node.funcargs["shared"], socket)
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def shared(tmp_path_factory, with_charts):
    """One `athas` for all the tests that need no option of it, and do not stop it."""
    with servers.athas(with_charts(tmp_path_factory.mktemp("shared") / "home")) as server:
        yield server


@pytest.fixture(scope="session")
def lab(tmp_path_factory, with_charts):
    """One JupyterLab likewise. Every test's folder is inside its root."""
    home = with_charts(tmp_path_factory.mktemp("lab") / "home")
    with servers.jupyterlab(home, tmp_path_factory.getbasetemp()) as server:
        yield server


@pytest.fixture(autouse=True)
def home(request, tmp_path, monkeypatch, with_charts):
    """The data folder: a shared server's if the test uses one, or else a new one."""
    if name := next((each for each in ("shared", "lab") if each in request.fixturenames), None):
        folder = request.getfixturevalue(name).home
        for left_over in (*folder.glob("campaigns/*"), *folder.rglob("*.jupyterlab-settings")):
            left_over.unlink(missing_ok=True)
    else:
        folder = with_charts(tmp_path / "home")
    monkeypatch.setenv("ATHAS_HOME", str(folder))
    return folder


@pytest.fixture
def run_in_lab(lab, tmp_path_factory):
    """Opens a notebook in the shared JupyterLab, and runs all of it."""
    root = tmp_path_factory.getbasetemp()
    yield lambda page, notebook: servers.run_in_lab(page, lab, notebook.relative_to(root))
    servers.end_sessions(lab)


@pytest.fixture
def dashboard(shared):
    """Gives the address of a campaign's dashboard, as `athas open` would print it."""

    def address(campaign):
        key = keys.issue(Grant("gm", campaign.path, origin=campaign.repo.origin))
        return f"{shared.origin}/voila/render/{campaign.repo.rules.dashboard}#key={key}"

    return address


@pytest.fixture
def serve(home, closing):
    """Runs an `athas` of the test's own, with these arguments."""
    return lambda *arguments, **options: closing(servers.athas(home, *arguments, **options))


@pytest.fixture
def demo(tmp_path, closing):
    """Makes a ready party in a file."""
    return lambda rules="5e": closing(aw.Campaign.demo(rules, tmp_path / f"{rules}.athas", seed=7))


@pytest.fixture
def snap():
    """Saves a screenshot under screenshots/, to be looked at."""
    return lambda page, name, **options: page.screenshot(
        path=SCREENSHOTS / f"{name}.png", animations="disabled", **options
    )
