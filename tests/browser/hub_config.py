"""The shipped configuration, with made-up accounts in place of the machine's."""

import os
from pathlib import Path
from types import SimpleNamespace

from jupyterhub.auth import PAMAuthenticator

c = get_config()  # noqa: F821
load_subconfig(str(Path(__file__).parents[2] / "hub" / "jupyterhub_config.py"))  # noqa: F821

GROUPS = {"rikus": ["athas"], "sadira": ["athas"], "tithian": ["templars"]}


class MadeUpAccounts(PAMAuthenticator):
    async def authenticate(self, handler, data):
        return data["username"] if data["password"] == os.environ["HUB_PASSWORD"] else None

    def _getpwnam(self, name):
        return SimpleNamespace(pw_gid=GROUPS[name][0])

    def _getgrnam(self, name):
        return SimpleNamespace(gr_gid=name)

    def _getgrouplist(self, name, group):
        return GROUPS[name]


c.JupyterHub.authenticator_class = MadeUpAccounts
# Each GM gets a home folder, but no user of their own.
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = str(Path.cwd() / "{username}")
c.Spawner.args = ["--allow-root"]
c.Spawner.env_keep = ["PATH", "PYTHONPATH"]
