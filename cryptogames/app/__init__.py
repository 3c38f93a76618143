"""The app: a front page, and the notebooks served by Voilà with their code hidden.

The same handlers have two hosts: `server.App`, which the `cryptogames` command runs, and a Jupyter Server
that has this package enabled as an extension (JupyterLab, Binder, JupyterHub).
"""

from cryptogames.base.environment import skip_iri_grammar as skip_iri_grammar

DEFAULT_PORT = 8866
MAX_KERNELS = 32
PUBLIC_URL = "CRYPTOGAMES_PUBLIC_URL"  # in the environment, it stands for --public-url


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": "cryptogames.app.extension"}]
