"""Debian's Firefox and WebKit, which Playwright cannot drive, behind one set of moves."""

import base64
import gc
import os
import shutil
import socket
import subprocess
import warnings
from contextlib import ExitStack, contextmanager, suppress

import pytest
from selenium.webdriver import Proxy, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from urllib3.exceptions import ReadTimeoutError

from tests.browser.servers import free_port, until

# Runs in the page. A control is named by its label or its text, inside the panel that is named.
FIND = """
    const [selector, name, panel] = arguments;
    const named = (e) => (e.getAttribute("aria-label") ?? (e.labels?.[0] ?? e).textContent).trim();
    const within = panel ? document.querySelector(`[aria-label="${panel}"]`) : document;
    const found = [...(within?.querySelectorAll(selector) ?? [])].find(
        (e) => e.getClientRects().length && named(e).replace(/\\s+/g, " ").startsWith(name));
    found?.scrollIntoView({block: "center"});
    return found ?? null;"""
LISTEN = """
    if (document.documentElement.dataset.heard) return;
    document.documentElement.dataset.heard = "yes";
    for (const kind of ["error", "unhandledrejection"]) window.addEventListener(kind, (event) => {
        sessionStorage.thrown = String(event.message ?? event.reason);
    });"""


class Page:
    """Clicks and keys are the browser's own. A subclass has what the two drivers do differently."""

    def __init__(self, driver):
        self.driver = driver

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def find(self, selector, name="", panel=""):
        found = self._until(lambda: self.script(FIND, selector, name, panel))
        self.script(LISTEN)
        return found

    def press(self, name, panel=""):
        self.find("button, a", name, panel).click()

    def type(self, name, text, panel=""):
        self.find("input, textarea", name, panel).send_keys(text)

    def text(self):
        return self.script("return document.body.innerText")

    def shows(self, text):
        self._until(lambda: text in self.text())

    def _until(self, condition):
        try:
            return until(condition)
        except AssertionError as error:
            error.add_note(f"The page says: {self.text()!r}")
            raise

    def resize(self, size):
        """Of the page, and not of the window around it."""
        across, down = self.script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_rect(width=size["width"] + across, height=size["height"] + down)
        until(lambda: self.script("return innerWidth") == size["width"], 10)

    def thrown(self):
        return self.script("return sessionStorage.thrown ?? null")


class Firefox(Page):
    def script(self, source, *arguments):
        return self.driver.execute_script(source, arguments, sandbox=None)

    def goto(self, address):
        self.driver.navigate(address)

    def reload(self):
        self.driver.refresh()

    def picture(self):
        return base64.b64decode(self.driver.screenshot(full=False))


class WebKit(Page):
    def goto(self, address):
        self.driver.get(address)

    def reload(self):
        self.driver.refresh()

    def picture(self):
        return self.driver.get_screenshot_as_png()


def program(name):
    if not (found := shutil.which(name)) and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed. On Debian, scripts/test installs it.")
    assert found, f"{name} is not installed."
    return found


@contextmanager
def dead_proxy():
    """A port that refuses everyone. With it as their proxy, browsers reach only loopback."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@contextmanager
def their_warnings():
    """Both drivers use what is deprecated as they start, and Marionette leaves sockets open."""
    with warnings.catch_warnings(action="ignore"):
        yield
        gc.collect()


@contextmanager
def firefox(folder):
    binary = os.path.realpath(program("firefox-esr"))
    with dead_proxy() as port:
        offline = {
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": port,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": port,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
        }
        with their_warnings():
            from marionette_driver.marionette import Marionette

            driver = Marionette(
                bin=binary,
                port=free_port(),
                headless=True,
                app_args=["-remote-allow-system-access"],
                prefs=offline,
                workspace=str(folder),
                gecko_log=str(folder / "firefox.log"),
            )
        try:
            driver.start_session()
            # Its toolbar would keep the window wider than a phone.
            with driver.using_context("chrome"):
                driver.execute_script(
                    """document.getElementById("navigator-toolbox").hidden = true;
                    document.documentElement.style.minWidth = "0";"""
                )
            yield Firefox(driver)
        finally:
            driver.cleanup()


@contextmanager
def webkit(folder):
    binary, xvfb = program("WebKitWebDriver"), program("Xvfb")
    with ExitStack() as stack:
        command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        display = f":{screen.stdout.readline().strip()}"
        own = {"DISPLAY": display, "GDK_BACKEND": "x11", "XDG_CONFIG_HOME": str(folder)}
        # Its toolbar would keep the window wider than a phone.
        (folder / "gtk-3.0").mkdir()
        (folder / "gtk-3.0" / "gtk.css").write_text("button { padding: 0; min-width: 0; }")
        proxy = f"127.0.0.1:{stack.enter_context(dead_proxy())}"
        options = WebKitGTKOptions()
        options.proxy = Proxy({"httpProxy": proxy, "sslProxy": proxy, "noProxy": ["127.0.0.1"]})

        def start():
            log = str(folder / "webkit.log")
            return WebKitGTK(
                options, WebKitGTKService(binary, env=os.environ | own, log_output=log)
            )

        with their_warnings():
            driver = stack.enter_context(in_two_tries(start))
        yield WebKit(driver)


def in_two_tries(start):
    """WebKit's browser now and then crashes as it starts, and its driver would wait for ever."""
    socket.setdefaulttimeout(60)
    try:
        with suppress(ReadTimeoutError):
            return start()
        return start()
    finally:
        socket.setdefaulttimeout(None)
