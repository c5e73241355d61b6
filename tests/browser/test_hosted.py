"""`athas host`, behind a real nginx on loopback."""

import re
import secrets
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

import athas_widgets as aw
from athas_widgets.access import marks
from athas_widgets.campaign import upkeep
from tests.browser import servers
from tests.browser.pages import end_day, faults, fill, kernel_of, make_link, on_day, press
from tests.browser.servers import status, until

DOCS = Path(__file__).parents[2] / "docs"

RUN_CODE = """async ([address, code]) => {
    const socket = new WebSocket(address);
    await new Promise((opened) => (socket.onopen = opened));
    const send = (msg_type, content) => socket.send(JSON.stringify({
        header: {msg_id: msg_type, msg_type, session: "s", username: "", version: "5.3"},
        parent_header: {}, metadata: {}, channel: "shell", content,
    }));
    send("execute_request", {code, silent: false});
    send("comm_info_request", {});
    await new Promise((done) => {
        socket.onmessage = ({data}) => String(data).includes("comm_info_reply") && done();
    });
}"""


@pytest.fixture
def nginx(tmp_path, home, closing):
    """Runs the documented configuration, TLS and all, in front of a server. Gives the site."""

    def start(server):
        port, key, certificate = servers.free_port(), tmp_path / "key", tmp_path / "certificate"
        signing = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1"
        made = ["-keyout", key, "-out", certificate]
        subprocess.run([*signing.split(), *made], check=True, capture_output=True)
        example = re.search(r"(?s)```nginx\n(.*?)```", (DOCS / "hosting.md").read_text("utf-8"))[1]
        for documented, here in (
            (r"include \S+;", (DOCS / "nginx.conf").read_text()),
            (r"listen 443", f"listen 127.0.0.1:{port}"),
            (r"\S+/fullchain\.pem", str(certificate)),
            (r"\S+/privkey\.pem", str(key)),
            (r"http://127\.0\.0\.1:8866", server.origin),
        ):
            example, found = re.subn(documented, here, example)
            assert found, documented
        scratch = "".join(
            f"{kind}_temp_path {tmp_path}/{kind};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}\n"
            f"http {{ {scratch} access_log {tmp_path}/access.log;\n{example} }}"
        )
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        command = [program, "-e", "stderr", "-c", tmp_path / "nginx.conf"]
        # It answers plain http on that port with a refusal, which shows that it is up.
        closing(servers.Server(command, home, f"http://127.0.0.1:{port}/"))
        return f"https://127.0.0.1:{port}/athas/"

    return start


def test_two_gms_over_tls_under_a_prefix(serve, nginx, new_page, home, tmp_path, snap):
    server = serve("host", "--prefix", "athas", "--max-campaigns", 2)
    site = nginx(server)
    first, second = new_page(), new_page()
    first.goto(site)
    fill(first, name="A secret crossing")
    press(first, "Create campaign")
    on_day(first, 1)
    expect(first.get_by_text("the only key to your campaign")).to_be_visible()

    second.goto(site)
    expect(second.get_by_text("There are no accounts")).to_be_visible()
    assert "secret crossing" not in second.content()
    snap(second, "hosted-start")
    press(second, "Ready party: D&D", exact=False)
    end_day(second, 5)
    phone = new_page(servers.PHONE)
    phone.goto(link := make_link(second, "Sefa"))
    assert link.startswith(site)
    on_day(phone, 5)

    # One's own key does not open another's campaign by name.
    (other,) = (home / "campaigns").glob("a-secret*")
    with second.expect_event("load"):
        second.evaluate("(stem) => { location.hash += `&campaign=${stem}` }", other.stem)
    on_day(second, 5)
    for path in (
        "voila/tree",
        "voila/api/contents/",
        "voila/files/start.ipynb",
        f"voila/files/{other}",
        "voila/render/tour.ipynb",
        "voila/static/..%2f..%2f..%2fconf.json",
        "api/kernels",
        "api/contents",
    ):
        assert second.request.get(site + path).status in (400, 403, 404), path

    socket = f"{site.replace('http', 'ws')}api/kernels/{kernel_of(second)}/channels"
    second.evaluate(RUN_CODE, [socket, f"open({str(tmp_path / 'ran')!r}, 'w')"])
    assert not (tmp_path / "ran").exists()

    phone.goto(site)
    press(phone, "Create campaign")
    expect(phone.get_by_role("alert")).to_contain_text("as many campaigns as it can")
    for page in (first, second):
        key = page.url.partition("key=")[2][:32]
        assert len(key) == 32
        assert key not in server.log + (tmp_path / "access.log").read_text()
        assert key.encode() not in (home / "keys" / "keys.sqlite").read_bytes()
    assert first.request.get(f"{site}health").json()["campaigns"] == 2
    # The limit is on the address, whatever it asks for there.
    answers = [first.request.get(f"{site}voila/render/none").status for _ in range(20)]
    assert (answers[0], answers[-1]) == (404, 503)
    assert first.request.get(f"{site}voila/render/player.ipynb").ok


def test_kernels_are_capped_and_culled_while_an_open_page_lives(serve, new_page, snap):
    server = serve("host", "--max-pages", 2, "--idle-seconds", 15)
    gm, idler, third = new_page(), new_page(), new_page()
    gm.goto(server.address)
    press(gm, "Ready party: SAGA", exact=False)
    on_day(gm, 4)
    own, dropped = kernel_of(gm), []
    gm.on("websocket", dropped.append)
    until(lambda: idler.goto(server.address).ok)
    expect(idler.get_by_text("There are no accounts")).to_be_visible()
    assert third.goto(server.address).status == 503
    expect(third.get_by_role("heading", name="Every table is taken")).to_be_visible()
    snap(third, "hosted-full")
    third.close()

    def ended(kernel):
        return status(f"{server.origin}/api/kernels/{kernel}") == 404

    keyless = kernel_of(idler)
    until(lambda: ended(keyless))
    # By now it has been open for longer than a silent page is kept.
    end_day(gm, 5)
    assert (kernel_of(gm), dropped) == (own, [])

    # A page that goes without a word, as when a laptop is shut.
    gm.close(run_before_unload=False)
    until(lambda: ended(own))


def test_a_gm_keeps_her_seat_at_the_cap_and_comes_before_strangers(serve, new_page):
    server = serve("host", "--max-pages", 1)
    gm, stranger = new_page(), new_page()
    gm.goto(server.address)
    press(gm, "Ready party: D&D", exact=False)
    end_day(gm, 5)
    link = gm.url
    assert stranger.goto(f"{server.address}voila/render/start.ipynb#key=none").status == 503
    expect(stranger.get_by_role("heading", name="Every table is taken")).to_be_visible()
    gm.reload()
    end_day(gm, 6)
    gm.get_by_role("link", name="My campaign").click()
    gm.get_by_role("link", name="day 6").click()
    end_day(gm, 7)
    expect(stranger.get_by_role("heading", name="Every table is taken")).to_be_visible()

    gm.goto("about:blank")
    expect(stranger.get_by_text("There are no accounts")).to_be_visible(timeout=90_000)
    elsewhere = new_page()
    assert elsewhere.goto(link).status == 503
    end_day(elsewhere, 8)


def test_a_gm_deletes_brings_back_and_replaces_her_link(serve, new_page, snap):
    gm, phone, bookmark = new_page(), new_page(servers.PHONE), new_page()
    gm.goto(serve("host").address)
    press(gm, "Ready party: D&D", exact=False)
    end_day(gm, 5)
    press(gm, "Got it")
    old = gm.url
    phone.goto(make_link(gm, "Sefa"))
    on_day(phone, 5)
    gm.get_by_role("link", name="My campaign").click()
    gm.get_by_role("button", name="Delete").dblclick()
    expect(phone.get_by_text("This campaign has been deleted")).to_be_visible()
    snap(gm, "hosted-deleted")
    with gm.expect_download() as saved:
        press(gm, "Download")
    assert saved.value.suggested_filename.endswith(".athas")

    bookmark.goto(old)
    press(bookmark, "Bring back")
    on_day(phone, 5)
    bookmark.get_by_role("link", name="day 5").click()
    end_day(bookmark, 6)

    gm.reload()
    press(gm, "Replace link")
    expect(gm.get_by_text("will stop working")).to_be_visible()
    snap(gm, "hosted-replacing")
    assert not faults(gm)
    press(gm, "Open my new link")
    expect(gm.get_by_text("the only key to your campaign")).to_be_visible()
    assert gm.url.partition("key=")[2] != old.partition("key=")[2]
    expect(bookmark.get_by_text("not valid").first).to_be_visible()
    bookmark.get_by_role("link", name="Start page").first.click()
    expect(bookmark.get_by_role("button", name="Ready party: D&D", exact=False)).to_be_visible()
    end_day(gm, 7)
    on_day(phone, 7)


def test_a_ready_party_expires_only_if_it_is_left_unplayed(serve, new_page, home):
    server = serve("host", "--unplayed-hours", 20 / 3600)
    looker, player = new_page(), new_page()
    for page in (looker, player):
        page.goto(server.address)
        press(page, "Ready party: SAGA", exact=False)
        on_day(page, 4)
    end_day(player, 5)
    links = looker.url, player.url
    player.goto("about:blank")
    # Once a later one that nobody looks at has gone, theirs would have too.
    aw.Campaign.demo("saga", later := home / "campaigns" / "later.athas").close()
    marks.put(later, "unplayed", 20, upkeep.entries_in(later))
    until(lambda: not later.exists())
    assert len(list((home / "campaigns").glob("*.athas"))) == 2
    looker.goto("about:blank")
    until(lambda: len(list((home / "campaigns").glob("*.athas"))) == 1)
    looker.goto(links[0])
    expect(looker.get_by_text("a ready party that nobody played").first).to_be_visible()
    player.goto(links[1])
    on_day(player, 5)


def test_a_site_is_backed_up_while_it_runs_and_restored_elsewhere(serve, page, home, closing):
    server = serve("host")
    page.goto(server.address)
    press(page, "Ready party: D&D", exact=False)
    end_day(page, 5)
    links = page.url, make_link(page, "Sefa")
    subprocess.run([servers.BIN / "athas", "backup", copy := home.with_name("copy")], check=True)
    end_day(page, 6)

    assert status(health := f"{server.origin}/health") == 200
    home.rename(home.with_name("lost"))
    assert status(health) == 503
    restored = closing(servers.athas(copy, "host"))
    for link in links:
        page.goto(link.replace(server.origin, restored.origin))
        on_day(page, 5)


def test_a_campaign_stops_growing_at_the_cap(serve, page):
    page.goto(serve("host", "--max-campaign-mb", 0.05).address)
    press(page, "Ready party: D&D", exact=False)
    on_day(page, 4)
    for _ in range(12):
        page.get_by_label("Note", exact=True).fill(secrets.token_urlsafe(7000))
        press(page, "Add note")
        page.wait_for_function(
            "document.querySelector('.aw-refusal') || !document.querySelector('textarea').value"
        )
        if page.get_by_role("alert").count():
            break
    expect(page.get_by_role("alert")).to_contain_text("MB")
    page.reload()
    on_day(page, 4)
