"""`athas host`, behind a real nginx on loopback."""

import secrets
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import servers
from tests.browser.pages import end_day, fill, kernel_of, make_link, on_day, press
from tests.browser.servers import status, until

SNIPPET = Path(__file__).parents[2] / "docs" / "nginx.conf"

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
    """Runs the documented configuration in front of a server."""

    def start(server):
        port = servers.free_port()
        location = SNIPPET.read_text().replace("http://127.0.0.1:8866", server.origin)
        scratch = "".join(
            f"{kind}_temp_path {tmp_path}/{kind};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}\n"
            f"http {{ {scratch} access_log off;\n"
            f"server {{ listen 127.0.0.1:{port};\n{location} }} }}"
        )
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        command = [program, "-e", "stderr", "-c", tmp_path / "nginx.conf"]
        return closing(
            servers.Server(command, home, f"http://127.0.0.1:{port}/athas/voila/static/voila.js")
        )

    return start


def test_two_gms_under_a_prefix(serve, nginx, new_page, home, tmp_path, snap):
    server = serve("host", "--prefix", "athas", "--max-campaigns", 2)
    proxy = nginx(server)
    site = f"{proxy.origin}/athas/"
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
    phone.goto(make_link(second, "Sefa"))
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
        assert status(site + path) in (400, 403, 404), path

    socket = f"{site.replace('http', 'ws')}api/kernels/{kernel_of(second)}/channels"
    second.evaluate(RUN_CODE, [socket, f"open({str(tmp_path / 'ran')!r}, 'w')"])
    assert not (tmp_path / "ran").exists()

    phone.goto(site)
    press(phone, "Create campaign")
    expect(phone.get_by_role("alert")).to_contain_text("as many campaigns as it can")
    for page in (first, second):
        key = page.url.partition("key=")[2][:32]
        assert len(key) == 32
        assert key not in server.log + proxy.log
        assert key.encode() not in (home / "keys" / "keys.sqlite").read_bytes()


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
    end_day(gm, 5)
    # By now it has been open for longer than a silent page is kept.
    gm.wait_for_timeout(5000)
    assert (kernel_of(gm), dropped) == (own, [])

    # A page that goes without a word, as when a laptop is shut.
    gm.close(run_before_unload=False)
    until(lambda: ended(own))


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
