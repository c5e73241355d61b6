"""When a page's kernel is ended."""

import asyncio
from datetime import timedelta
from uuid import uuid4

import athas_widgets as aw
from athas_widgets.app.kernels import Kernels
from tests.browser import servers


def test_time_spent_preheated_is_not_held_against_a_new_page():
    async def survives_its_first_cull():
        kernels = Kernels(cull_idle_timeout=180)
        id = await kernels.start_kernel()
        try:
            kernels.get_kernel(id).last_activity -= timedelta(hours=1)
            kernels.get_kernel(id).execution_state = "idle"
            kernels.hand_out(id)
            await kernels.cull_kernel_if_idle(id)
            return id in kernels
        finally:
            await kernels.shutdown_all(now=True)

    assert asyncio.run(survives_its_first_cull())


def test_a_kernel_that_ends_during_a_cull_takes_no_seat():
    kernels = Kernels(cull_idle_timeout=180)
    asyncio.run(kernels.cull_kernel_if_idle("gone"))
    assert kernels.seats.taken == 0


def test_a_page_from_before_a_restart_prints_nothing_in_the_terminal(home, with_charts):
    with servers.athas(with_charts(home)) as server:
        before, gone = server.log, uuid4()
        for method, path in (
            ("GET", f"api/kernels/{gone}"),
            ("GET", f"api/kernels/{gone}/channels"),
            ("POST", f"voila/api/shutdown/{gone}"),
        ):
            address = f"{server.origin}/{path}"
            assert servers.status(address, method=method, headers=servers.XSRF) == 404
        assert servers.status(f"{server.origin}/voila/static/gone.js") == 403
        assert server.log == before


def test_the_server_starts_without_building_a_parser_of_iris(home, with_charts, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    with servers.athas(with_charts(home)) as server:
        assert " jsonschema._format\n" in server.log
        assert " rfc3987_syntax." not in server.log


def test_one_campaign_has_one_kernel_waiting_and_the_start_page_still_comes(home, with_charts):
    aw.Campaign.create(path := with_charts(home) / "c.athas").close()
    with servers.athas(home, "open", path) as server:
        # Any others would have been started by the time that one is under way.
        servers.until(lambda: any(sum(k.cpu_times()[:2]) > 0.3 for k in server.kernels()))
        assert len(server.kernels()) == 1
        assert servers.status(f"{server.origin}/voila/render/start.ipynb") == 200
