"""What the server answers, where Voilà's own answer will not do."""

import re

import tornado.web
from jupyter_server.services.kernels.handlers import KernelHandler
from voila.tornado.handler import TornadoVoilaHandler

_FULL = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Every table is taken</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="20">
<body style="margin:25vh 1em 0;text-align:center;font:18px Georgia,serif;background:#e9dcc3">
<main><h1>Every table is taken</h1>
<p>Sorry: this site is serving as many pages as it can. Your campaign is safe.</p>
<p>This page tries again by itself.</p></main>"""


class Dashboard(TornadoVoilaHandler):  # type: ignore[misc]
    async def get(self, path: str) -> None:
        self.set_header("Content-Security-Policy", self.settings["dashboard_policy"])
        # Reading this sets a cookie. Without it, a closing page cannot shut down its kernel.
        self.xsrf_token  # noqa: B018
        kernels = self.kernel_manager
        if kernels.full:
            self.set_status(503)
            self.set_header("Retry-After", "20")
            self.write(_FULL)
            return
        # The page reads its own theme. Voilà would start a cold kernel to serve another.
        self.request.arguments.clear()
        kernels.arriving += 1
        try:
            page = "".join([html async for html in self.get_generator(path=path)])
        finally:
            kernels.arriving -= 1
        for kernel_id in re.findall(r'"kernelId": "([0-9a-f-]{36})"', page):
            kernels.hand_out(kernel_id)
        await self.finish(page)


class KernelState(KernelHandler):
    SUPPORTED_METHODS = ("GET",)


class WrongHost(tornado.web.RequestHandler):
    def prepare(self) -> None:
        self.set_status(403)
        self.finish("Open the address that the athas command printed.")
