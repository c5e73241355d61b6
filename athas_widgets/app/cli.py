"""The `athas` command."""

import socket
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from ..access import home, keys
from ..access.hosting import Hosting
from ..access.keys import Grant
from ..campaign.api import Campaign
from ..rules.errors import AthasError
from ..version import __version__
from . import notebooks
from .network import LOOPBACK, listen_on, local_addresses

athas = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

Port = Annotated[
    int | None, typer.Option(min=0, max=65535, help="Default: the first free from 8866.")
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the address.")]
Share = Annotated[
    bool, typer.Option("--share", help="Let players on this network use their links.")
]


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except AthasError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None


def _announce(address: str, *, browser: bool, more: str = "") -> None:
    typer.echo(f"Athas Widgets is running. Ctrl+C stops it. Open:\n\n{address}\n{more}")
    if browser:
        webbrowser.open(address)


def _serve_own(
    page: str,
    grant: Grant,
    port: int | None,
    *,
    browser: bool,
    share: bool,
    own: Path | None = None,
) -> None:
    from .server import Site, serve

    addresses = local_addresses() if share else []
    if share and not addresses:
        raise AthasError("This computer is on no network, so there is nobody to share with.")
    sockets = listen_on("0.0.0.0" if share else LOOPBACK, port)
    port = sockets[0].getsockname()[1]
    shared_at = f"http://{addresses[0]}:{port}" if share else ""
    names = [socket.gethostname().lower(), f"{socket.gethostname().lower()}.local"] if share else []
    hosts = (LOOPBACK, "localhost", *addresses, *names)
    site = Site(Hosting("local", shared_at), hosts, own=(own, Path(page).name) if own else None)
    address = f"http://{LOOPBACK}:{port}/{page}#key={keys.issue(grant)}"
    more = (
        f"\nPlayers’ links, under Players on your dashboard, lead to {addresses[0]}."
        if share
        else ""
    )
    serve(site, sockets, lambda: _announce(address, browser=browser, more=more))


@athas.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    port: Port = None,
    no_browser: NoBrowser = False,
    share: Share = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Desert survival for Dark Sun. With no command, serves the start page."""
    if version:
        typer.echo(f"Athas Widgets {__version__}")
        raise typer.Exit
    if context.invoked_subcommand:
        # Options typed before the command count too.
        given = {name: value for name, value in context.params.items() if value}
        context.default_map = {context.invoked_subcommand: given}
        return
    with _explained():
        _serve_own("", Grant("owner"), port, browser=not no_browser, share=share)


@athas.command("open")
def open_file(
    file: Path,
    port: Port = None,
    no_browser: NoBrowser = False,
    share: Share = False,
    dashboard: Annotated[
        Path | None, typer.Option(help="A notebook of your own, in its place.")
    ] = None,
) -> None:
    """Serve one campaign's dashboard."""
    with _explained():
        with Campaign.open(file) as campaign:
            page = f"voila/render/{campaign.repo.rules.dashboard}"
            grant = Grant("gm", campaign.path, origin=campaign.repo.origin)
        _serve_own(page, grant, port, browser=not no_browser, share=share, own=dashboard)


@athas.command()
def host(
    port: Port = None,
    no_browser: NoBrowser = False,
    ip: Annotated[str, typer.Option(help="The address to listen on.")] = LOOPBACK,
    prefix: Annotated[str, typer.Option(help="The URL path that a proxy serves it under.")] = "/",
    max_pages: Annotated[int, typer.Option(min=1, help="Open pages: a kernel each.")] = 40,
    max_campaigns: Annotated[int, typer.Option(min=1)] = 500,
    max_campaign_mb: Annotated[float, typer.Option(min=0.05)] = 50,
    preheat: Annotated[int, typer.Option(min=1, help="Kernels kept ready for each dashboard.")] = 1,
    idle_seconds: Annotated[
        int, typer.Option(min=3, help="How long a keyless page is kept.")
    ] = 180,
) -> None:
    """Serve a public site, where any visitor can make a campaign and gets its secret link."""
    from .server import Site, serve

    with _explained():
        sockets = listen_on(ip, port)
        prefix = f"/{prefix.strip('/')}/".replace("//", "/")
        hosting = Hosting("hosted", "", max_campaigns, int(max_campaign_mb * 10**6))
        address = f"http://{ip}:{sockets[0].getsockname()[1]}{prefix}"
        site = Site(hosting, (), prefix, max_pages, preheat, idle_seconds)
        serve(site, sockets, lambda: _announce(address, browser=not no_browser))


@athas.command()
def lab(port: Port = None, no_browser: NoBrowser = False) -> None:
    """Open JupyterLab on your own copies of the notebooks, in the data folder."""
    with _explained():
        notebooks.copy_to(home.folder("notebooks"))
    options = [
        f"--ServerApp.root_dir={home.home()}",
        f"--ServerApp.kernel_websocket_connection_class={__package__}.sockets.Prompt",
        "--LabApp.default_url=/lab/tree/notebooks/tour.ipynb",
    ]
    options += [f"--port={port}"] * (port is not None) + ["--no-browser"] * no_browser
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(options)
