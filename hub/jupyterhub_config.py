"""JupyterHub on one machine, for the accounts in its group `athas`. See docs/jupyterhub.md."""

import sys
from pathlib import Path

c = get_config()  # noqa: F821

# Passwords cross this port, so only a proxy with TLS on this machine may reach it.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.PAMAuthenticator.allowed_groups = {"athas"}
# Otherwise someone who once signed in could still do so after leaving the group.
c.Authenticator.allow_existing_users = False

c.Spawner.cmd = [sys.executable, str(Path(__file__).resolve().with_name("gm_server.py"))]
c.Spawner.default_url = "/voila/render/notebooks/start.ipynb"
c.Spawner.http_timeout = 120
