"""`holosign serve`."""

import os
import sys
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from holosign.cli.common import note

if TYPE_CHECKING:
    from holosign.server.gate import SignInGate
    from holosign.server.hosting import Hosting
    from holosign.tutor.database import Database

PASSWORD_VARIABLE = "HOLOSIGN_TEACHER_PASSWORD"
DatabaseOption = Annotated[
    str | None, typer.Option(metavar="URL", envvar="HOLOSIGN_DATABASE", help="Keep progress in PostgreSQL.")
]

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 serves a class, with HTTPS and sign-in.")] = "127.0.0.1",
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="By default 8642, or a free one.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
    cert: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="Your PEM certificate.")] = None,
    key: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="The key to --cert.")] = None,
    behind_proxy: Annotated[
        str | None, typer.Option(metavar="URL", help="Serve a class through a reverse proxy at this HTTPS address.")
    ] = None,
    database: DatabaseOption = None,
    new_password: Annotated[
        bool, typer.Option("--new-password", help="Give a link for choosing the teacher's password anew.")
    ] = False,
) -> None:
    """Start the tutor and open it in the browser."""
    from holosign.courses import Library
    from holosign.server.app import create_app
    from holosign.server.hosting import hosting_for
    from holosign.server.running import Server, listen, stop_on_hangup
    from holosign.server.services import Services
    from holosign.tutor.database import Database

    if key and not cert:
        raise typer.BadParameter("--key needs --cert")
    listener = listen(host, port)
    hosting, records = hosting_for(listener, behind_proxy, cert, key), Database(database)
    gate = hosting.gate(records)
    url = hosting.own_address + (_teachers_page(gate, new_password) if gate else "/")

    def announce() -> None:
        if gate and hosting.shared:
            _invite(gate, hosting, records)
        elif gate:
            note("Learners cannot reach this server. To serve the class, add --host 0.0.0.0")
        note(f"{'Teacher: open' if gate else 'Holosign is at'} {url} (Ctrl+C stops it)")
        if not no_browser:  # a browser that was not yet running may not return until it is closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    library = Library()
    library.remove_abandoned()
    served = create_app(Services(library, records, gate))
    stop_on_hangup()
    Server(served, announce, ssl_certfile=hosting.certificate, ssl_keyfile=hosting.key).run([listener])


def _teachers_page(gate: "SignInGate", new_password: bool) -> str:
    accounts = gate.accounts
    if not accounts.has_password() and not accounts.join_code():
        accounts.set_joining(True)
    if (given := os.environ.get(PASSWORD_VARIABLE)) and not accounts.is_password(given):
        accounts.set_password(given)
    if new_password or not accounts.has_password():
        return f"/sign-in#setup={accounts.new_setup_key()}"
    return "/classroom"


def _invite(gate: "SignInGate", hosting: "Hosting", database: "Database") -> None:
    """With several classes, each one's code is on the teacher's page."""
    import segno

    from holosign.tutor.classroom.classes import all_classes

    code = gate.accounts.join_code() if len(all_classes(database)) == 1 else None
    link = gate.join_link(code) if code else f"{gate.address}/"
    segno.make_qr(link).terminal(sys.stderr, border=2, compact=True)
    note(f"Learners: scan this, or open {link}")
    if hosting.other_addresses:
        note(f"If they cannot reach it, try {' or '.join(hosting.other_addresses)}")
    if hosting.self_signed and hosting.certificate:
        from holosign.server.tls import fingerprint

        note("Each browser warns once that it does not know the certificate: choose Advanced, then Proceed.")
        note(f"Its SHA-256 fingerprint is {fingerprint(hosting.certificate)}")
