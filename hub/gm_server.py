"""One GM's server. The Hub runs it as that GM, so the data folder is theirs."""

import os
import sys
import tempfile

from jupyterhub.singleuser import main

from athas_widgets.access import home
from athas_widgets.app import notebooks

notebooks.copy_to(home.folder("notebooks"))
sys.argv += [
    f"--ServerApp.root_dir={home.home()}",
    "--ServerApp.kernel_websocket_connection_class=athas_widgets.app.sockets.Prompt",
    "--ZMQChannelsWebsocketConnection.limit_rate=False",
    # Any user of the machine could listen to a kernel's ports, but not to a socket of the GM's.
    "--KernelManager.transport=ipc",
    # A page that is closed without a goodbye would keep its kernel for ever.
    "--MappingKernelManager.cull_idle_timeout=3600",
]
# A socket's path must be short, and one in a home folder may not be.
with tempfile.TemporaryDirectory(prefix="athas-") as runtime:
    os.environ["JUPYTER_RUNTIME_DIR"] = runtime
    main()
