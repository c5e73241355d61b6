"""The `athas` command."""

import sys
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from ..access import home, keys
from ..access.hosting import Hosting
from ..access.keys import Grant
from ..access.network import LOOPBACK, local_addresses
from ..campaign.api import Campaign
from ..rules.errors import AthasError
from ..storage.backup import back_up
from ..version import __version__
from . import notebooks

athas = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

Port = Annotated[
    int | None, typer.Option(min=0, max=65535, help="Default: the first free from 8866.")
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the address.")]
Share = Annotated[
    bool, typer.Option("--share", help="Let players on this network use their links.")
]


@contextmanager
def _exit_on_refusal() -> Iterator[None]:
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
    from .listener import EVERYWHERE, Listener
    from .own_dashboard import OwnDashboard
    from .server import Site, serve

    shared_as = next(iter(local_addresses()), "") if share else ""
    if share and not shared_as:
        raise AthasError("This computer is on no network, so there is nobody to share with.")
    listener = Listener(EVERYWHERE if share else LOOPBACK, port)
    listener.share(shared_as)
    address = f"http://{LOOPBACK}:{listener.port}/{page}#key={keys.issue(grant)}"
    dashboard = OwnDashboard.read(own, Path(page).name, grant.holder) if own else None
    site = Site(Hosting("local"), own=dashboard, one_campaign=grant.role == "gm")
    links = f"\nPlayers’ links, under Players on your dashboard, lead to {shared_as}."
    more = links if share else ""
    serve(site, listener, lambda: _announce(address, browser=browser, more=more))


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
    # jsonschema would spend half of the server's start on a parser for IRIs, which nothing checks.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    if context.invoked_subcommand:
        # Options typed before the command count too.
        given = {name: value for name, value in context.params.items() if value}
        context.default_map = {context.invoked_subcommand: given}
        return
    with _exit_on_refusal():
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
    with _exit_on_refusal():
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
    unplayed_hours: Annotated[
        float, typer.Option(min=0.001, help="How long a ready party is kept if nobody plays it.")
    ] = 24,
) -> None:
    """Serve a public site, where any visitor can make a campaign and gets its secret link."""
    from .listener import Listener
    from .server import Site, serve

    with _exit_on_refusal():
        listener = Listener(ip, port)
        prefix = f"/{prefix.strip('/')}/".replace("//", "/")
        hosting = Hosting(
            "hosted",
            most_campaigns=max_campaigns,
            most_campaign_bytes=int(max_campaign_mb * 10**6),
            unplayed_seconds=unplayed_hours * 3600,
        )
        address = f"http://{ip}:{listener.port}{prefix}"
        site = Site(hosting, prefix, max_pages, preheat, idle_seconds)
        serve(site, listener, lambda: _announce(address, browser=not no_browser))


@athas.command()
def backup(folder: Path) -> None:
    """Copy the whole data folder to a new folder, even while it is in use."""
    with _exit_on_refusal():
        for name in back_up(folder):
            typer.echo(f"“{name}” is damaged, and was copied as it is.", err=True)
    typer.echo(f"Backed up to {folder}. To use the copy, set ATHAS_HOME to it.")


@athas.command()
def lab(port: Port = None, no_browser: NoBrowser = False) -> None:
    """Open JupyterLab on your own copies of the notebooks, in the data folder."""
    with _exit_on_refusal():
        notebooks.copy_to(home.folder("notebooks"))
    options = [
        f"--ServerApp.root_dir={home.home()}",
        f"--ServerApp.kernel_websocket_connection_class={__package__}.sockets.Prompt",
        "--LabApp.default_url=/lab/tree/notebooks/tour.ipynb",
    ]
    if port is not None:
        options.append(f"--port={port}")
    if no_browser:
        options.append("--no-browser")
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(options)
