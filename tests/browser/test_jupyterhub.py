"""hub/, in a real JupyterHub."""

import json
import secrets
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser import servers
from tests.browser.pages import end_day, fill, kernel_of, on_day, plan, press
from tests.browser.servers import free_port

HERE = Path(__file__).parent
PROXY = HERE.parents[1] / "node_modules" / ".bin" / "configurable-http-proxy"
PASSWORD = secrets.token_hex()


@pytest.fixture
def hub(home, tmp_path, closing, monkeypatch):
    monkeypatch.setenv("HUB_PASSWORD", PASSWORD)
    origin = f"http://127.0.0.1:{free_port()}"
    command = [
        servers.BIN / "jupyterhub",
        f"--config={HERE / 'hub_config.py'}",
        f"--JupyterHub.bind_url={origin}",
        f"--JupyterHub.hub_port={free_port()}",
        f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{free_port()}",
        f"--ConfigurableHTTPProxy.command={PROXY}",
    ]
    hub = closing(servers.Server(command, home, f"{origin}/hub/login", cwd=tmp_path))
    servers.until(lambda: "JupyterHub is now running" in hub.log)
    return hub


def sign_in(page, hub, name):
    page.goto(hub.origin)
    fill(page, username=name, password=PASSWORD)
    press(page, "Sign in")
    return page


def transport_of(hub, kernel):
    processes = psutil.Process(hub.process.pid).children(recursive=True)
    words = (word for each in processes for word in each.as_dict(["cmdline"])["cmdline"] or ())
    return json.loads(Path(next(word for word in words if kernel in word)).read_text())["transport"]


def test_two_gms_each_have_their_own_dashboard_and_campaigns(hub, new_page, tmp_path, snap):
    outsider = sign_in(new_page(strict=False), hub, "tithian")
    expect(outsider.get_by_text("Invalid username or password")).to_be_visible()

    rikus, sadira = (sign_in(new_page(strict=False), hub, name) for name in ("rikus", "sadira"))
    press(rikus, "Ready party: D&D", exact=False)
    press(sadira, "Ready party: SAGA", exact=False)
    press(rikus, "Forage for all")
    end_day(rikus, 5)
    end_day(rikus, 6)
    end_day(sadira, 5)
    game = rikus.url
    assert "/user/rikus/voila/render/notebooks/gm_screen.ipynb" in game
    assert "/user/sadira/voila/render/notebooks/narrator.ipynb" in sadira.url
    rikus.reload()
    on_day(rikus, 6)
    snap(rikus, "hub")
    assert transport_of(hub, kernel_of(rikus)) == "ipc"

    plan(rikus, "Charts")
    expect(rikus.locator('[data-chart="survival"] svg')).to_be_visible(timeout=120_000)
    for page, name, own in ((rikus, "rikus", "Out of Tyr"), (sadira, "sadira", "The Salt Road")):
        page.goto(hub.origin)
        expect(page.locator(".shelf a b")).to_have_text([own])
        assert len(list((tmp_path / name).rglob("*.athas"))) == 1

    assert sadira.goto(game).status == 403
    outsider.goto(game)
    expect(outsider.get_by_role("button", name="Sign in")).to_be_visible()
