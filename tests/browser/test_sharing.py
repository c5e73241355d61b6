"""Offering the players' pages to the network, and what the server asks of a browser."""

import re
from contextlib import closing
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from athas_widgets.access.network import local_addresses
from tests.browser.pages import end_day, faults, make_link, on_day, open_tab, press
from tests.browser.servers import status

PLAYER = "/voila/render/player.ipynb"


@pytest.fixture
def address():
    return next(iter(local_addresses()), None) or pytest.skip("This machine is on no network.")


def from_elsewhere(server, path, host=None):
    """Another loopback address stands in for a phone."""
    port = server.origin.rpartition(":")[2]
    with closing(HTTPConnection("127.0.0.1", port, source_address=("127.0.0.2", 0))) as asking:
        asking.request("GET", path, headers={"Host": host} if host else {})
        return asking.getresponse().status


def test_sharing_puts_this_computers_address_in_the_links(serve, demo, page, address):
    server = serve("--share", "open", demo().path)
    page.goto(server.address)
    host = f"{address}:{server.origin.rpartition(':')[2]}"
    assert make_link(page, "Sefa").startswith(f"http://{host}{PLAYER}#key=")
    assert from_elsewhere(server, PLAYER, host) == 200
    assert from_elsewhere(server, PLAYER, "elsewhere.example") == 403
    script = "/voila/static/voila.js"
    assert status(server.origin + script, headers={"Host": "elsewhere.example"}) == 403
    for path in ("/", "/voila/render/gm_screen.ipynb", script, "/health"):
        assert from_elsewhere(server, path) == from_elsewhere(server, path, host) == 404


def test_sharing_is_turned_on_and_off_from_the_panel(serve, demo, page, address, snap):
    server = serve("open", demo().path)
    page.goto(server.address)
    link, field = make_link(page, "Sefa"), page.get_by_label("Link for Sefa")
    open_tab(page, "Set up")
    assert link.startswith(server.origin)
    assert from_elsewhere(server, PLAYER) == 404
    page.get_by_role("button", name="Share on my network").dblclick()
    expect(field).to_have_value(link.replace("127.0.0.1", address))
    assert from_elsewhere(server, PLAYER) == 200
    page.get_by_text("A phone cannot connect?").click()
    expect(page.get_by_text("firewall. On Windows")).to_be_visible()
    snap(page, "sharing", full_page=True)
    assert not faults(page)
    open_tab(page, "Play")
    end_day(page, 5)
    open_tab(page, "Set up")
    press(page, "Stop sharing")
    expect(field).to_have_value(link)
    assert from_elsewhere(server, PLAYER) == 404


def test_a_page_works_where_scripts_are_listed_as_text(serve, demo, page, tmp_path, monkeypatch):
    """As some Windows programs leave the registry."""
    (tmp_path / "sitecustomize.py").write_text(
        "import mimetypes\n"
        "for ending in ('.js', '.css'): mimetypes.add_type('text/plain', ending)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    answers = []
    page.on("response", answers.append)
    page.goto(serve("open", demo().path).address)
    on_day(page, 4)
    assert [answer.url for answer in answers if answer.status >= 400] == []
    scripts = [a for a in answers if a.status == 200 and re.match(r"http.*\.js\b", a.url)]
    assert {script.headers["content-type"] for script in scripts} == {"text/javascript"}
