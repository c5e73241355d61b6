"""The kernel's websocket, for Voilà and JupyterLab alike."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class Prompt(ZMQChannelsWebsocketConnection):
    def connect(self) -> Any:
        # Nagle's algorithm would hold each of a click's small updates for the one before.
        self.websocket_handler.set_nodelay(True)
        return super().connect()
