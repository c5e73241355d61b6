"""Real servers on loopback, and a real browser, for tests, benchmarks and screenshots."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import nbformat
import psutil

BIN = Path(sys.executable).parent
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
"""The first has no window to build, and opens a page in far less time."""
LAPTOP = {"width": 1366, "height": 768}
TABLET = {"width": 820, "height": 1180}
PHONE = {"width": 390, "height": 844}
XSRF = {"Cookie": "_xsrf=any", "X-XSRFToken": "any"}
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def launch_chromium(playwright, *options):
    """The system's Chromium if there is one, and otherwise Playwright's own."""
    found = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    options = ["--disable-quic", offline, *options]
    return playwright.chromium.launch(executable_path=found, args=options)


def free_port():
    """Free on every address, since a server that begins to share needs it on all of them."""
    with socket.socket() as probe:
        probe.bind(("", 0))
        return probe.getsockname()[1]


def until(condition, seconds=60):
    """Waits for something true, and gives it."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return found


def status(address, **options):
    request = urllib.request.Request(address, **options)
    try:
        with DIRECT.open(request) as answer:
            return answer.status
    except urllib.error.HTTPError as error:
        with error:
            return error.code
    except OSError:
        return None


def end_kernel(server, socket):
    """Ends the kernel that a page had this websocket to, as the page does when it is left."""
    if found := re.search(r"/api/kernels/(.*)/channels", socket):
        # Killed first, since a tidy exit takes a fifth as long as a start.
        with suppress(StopIteration, psutil.NoSuchProcess):
            server.kernel(found[1]).kill()
        status(f"{server.origin}/voila/api/shutdown/{found[1]}", method="POST", headers=XSRF)


def end_sessions(lab):
    """Ends the kernel of every notebook that JupyterLab has opened."""
    with DIRECT.open(sessions := f"{lab.address}api/sessions") as answer:
        for session in json.load(answer):
            status(f"{sessions}/{session['id']}", method="DELETE", headers=XSRF)


class Server:
    """A process that serves pages. `address` is where its visitor begins."""

    def __init__(self, command, home, address=None, cwd=None):
        self.home = Path(home)
        self._output = TemporaryFile("a+")  # noqa: SIM115
        own = {name: str(Path(home) / name) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
        path = f"{Path(command[0]).parent}{os.pathsep}{os.environ['PATH']}"
        self.process = subprocess.Popen(
            [str(part) for part in command],
            env={**os.environ, **own, "ATHAS_HOME": str(home), "PATH": path},
            stdout=self._output,
            stderr=subprocess.STDOUT,
            cwd=cwd,
        )
        try:
            until(lambda: self.process.poll() is not None or self._ready(address), 120)
            assert self.process.poll() is None, self.log
        except BaseException:
            self.close()
            raise
        self.address = address or self._ready(None)[0]
        self.origin = re.match(r"http://[^/]+", self.address)[0]

    def _ready(self, address):
        return status(address) if address else re.search(r"http://\S+(?=\n)", self.log)

    @property
    def log(self):
        return os.pread(self._output.fileno(), 2**24, 0).decode()

    def kernels(self):
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if child.status() != psutil.STATUS_ZOMBIE]

    def kernel(self, id):
        return next(process for process in self.kernels() if id in " ".join(process.cmdline()))

    def close(self):
        if self.process.poll() is None:
            kernels = self.kernels()
            self.process.terminate()
            try:
                self.process.wait(30)
            finally:
                self.process.kill()
                for kernel in psutil.wait_procs(kernels, timeout=3)[1]:
                    kernel.kill()
        self._output.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def athas(home, *arguments, port=None, bin=BIN):
    command = [bin / "athas", *arguments, "--no-browser", "--port", port or free_port()]
    return Server(command, home, cwd=Path(home).parent)


def jupyterlab(home, folder, prefix="/", bin=BIN, more=(), program="jupyter-lab"):
    """Its `address` ends at the prefix. It needs no token, and listens on loopback only."""
    port = free_port()
    options = {
        "ServerApp.root_dir": folder,
        "ServerApp.port": port,
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.base_url": prefix,
        "ServerApp.allow_root": True,
        "IdentityProvider.token": "",
        "LabApp.expose_app_in_browser": True,
        "LabApp.news_url": "",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    command = [bin / program, "--no-browser", *flags, *more]
    return Server(command, home, f"http://127.0.0.1:{port}{prefix}", cwd=folder)


def plain_voila(home, notebook, *options):
    port = free_port()
    command = [BIN / "voila", notebook, "--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1"]
    ready = f"http://127.0.0.1:{port}/voila/static/voila.js"
    return Server([*command, *options], home, ready, cwd=notebook.parent)


def write_notebook(path, *cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    made = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=made, metadata={"kernelspec": kernel}), path)


def run_in_lab(page, server, notebook, at="lab/tree"):
    """Opens a notebook and runs all of it."""
    page.goto(f"{server.address}{at}/{Path(notebook).as_posix()}?reset")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'",
        timeout=90_000,
    )
    page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")
