import os
import signal
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress.server import create_server

from lexicon_app.commands import TarazuCommand
from lexicon_app.people import links
from tarazu.datafolder import running_in
from tarazu.idle import release_memory_when_idle
from tarazu.workers import keep_a_worker_running
from tarazu_core.errors import TarazuError

LOOPBACK = {"127.0.0.1", "localhost", "::1"}
LARGEST_REQUEST = 256 * 2**20  # above every upload limit, so those give their own message


class Command(TarazuCommand):
    help = "Start the web server and a job worker."
    reports = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="open a sample lab, kept apart")
        parser.add_argument("--host", default="127.0.0.1", help="default: this computer only")
        parser.add_argument("--port", type=int, default=8000)

    def run(self, *, demo: bool, host: str, port: int, **options: Any) -> None:
        if host not in LOOPBACK:
            if settings.DEMO:
                raise TarazuError("The demo signs anyone in, so it runs on this computer only.")
            if not settings.PUBLIC_URL:
                settings.ALLOWED_HOSTS = ["*"]  # a lab's own network, by any name or number
        server = listen(host, port)
        if settings.DEMO:
            from tarazu.demo.build import build_demo

            build_demo()
        name = "127.0.0.1" if host in {"0.0.0.0", "::"} else f"[{host}]" if ":" in host else host
        local = f"http://{name}:{getattr(server, 'effective_port', port)}"
        links.remember_address(local)
        self.stdout.write(f"Tarazu is at {links.address()}/ (stop it with Ctrl+C)")
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}")
        if settings.PUBLIC_URL:
            self.stdout.write(f"It listens at {local}")
        if connection.vendor == "postgresql" and not os.environ.get("TARAZU_SECRET_KEY"):
            self.stderr.write("If other servers share this database, set one TARAZU_SECRET_KEY.")
        if link := links.first_supervisor_link():
            self.stdout.write(f"Open this link to create the first supervisor:\n{link}")
        self.stdout.flush()
        connection.close()
        keep_a_worker_running()
        release_memory_when_idle()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # waitress finishes open requests
        # Saving a tag gives up the interpreter at each query. Beside a heavy page, it would wait
        # the default 5 ms every time to get it back.
        sys.setswitchinterval(0.001)
        with running_in(settings.DATA_DIR):
            server.run()


def behind_a_proxy() -> dict[str, Any]:
    """Has waitress take the client's address from the proxy, for counting failed sign-ins."""
    if not settings.TRUSTED_PROXY:
        return {}
    return {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        "url_scheme": "https" if settings.HTTPS else "http",  # where the proxy does not say
    }


def listen(host: str, port: int) -> Any:
    if port not in range(2**16):  # the system would take its remainder
        raise TarazuError("--port must be a number up to 65535.")
    try:
        return create_server(
            get_wsgi_application(),
            host=host,
            port=port,
            threads=8,
            connection_limit=400,
            max_request_body_size=LARGEST_REQUEST,
            ident="Tarazu",
            **behind_a_proxy(),
        )
    except (OSError, ValueError) as failure:
        raise TarazuError(
            f"Cannot listen on {host}, port {port} ({failure}). Choose another with --port."
        ) from failure
