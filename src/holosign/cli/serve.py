"""`holosign serve`."""

import threading
import webbrowser
from typing import Annotated

import typer

from holosign.cli.common import note

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="By default 8642, or a free one.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
) -> None:
    """Start the tutor and open it in the browser."""
    from holosign.courses import Library
    from holosign.server.app import create_app
    from holosign.server.running import Server, listen
    from holosign.server.services import Services
    from holosign.tutor.database import Database

    listener = listen(host, port)
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"

    def announce() -> None:
        note(f"Holosign is at {url} (Ctrl+C stops it)")
        if not no_browser:  # a browser that was not yet running may not return until it is closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    Server(create_app(Services(Library(), Database())), announce).run([listener])
