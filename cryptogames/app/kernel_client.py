"""The client through which Voilà runs a page's cells, mended so that it never misses a cell's reply."""

from typing import Any

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from traitlets import Type


class WakefulChannel(AsyncZMQSocketChannel):
    """ZeroMQ signals an arrival once, and any send on that socket uses the signal up.

    Jupyter's client sends behind asyncio's back. A cell that fills an Output widget, as `interact` does,
    makes it send while the cell's reply is awaited, and the page would then load for ever.
    """

    def send(self, msg: dict[str, Any]) -> None:
        super().send(msg)
        self.socket.get(zmq.EVENTS)  # asking makes pyzmq wake whoever waits for what has come


class WakefulClient(AsyncKernelClient):
    shell_channel_class = Type(WakefulChannel)
