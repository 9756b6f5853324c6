import os
import signal
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.db import connection

from lexicon_app.commands import TarazuCommand
from lexicon_app.people import links
from tarazu.database import running
from tarazu.server import listen, release_memory_when_idle, urls_of, web_server
from tarazu.warming import warm_up
from tarazu.workers import keep_a_worker_running
from tarazu_core.errors import TarazuError


class Command(TarazuCommand):
    help = "Start the web server and a job worker."
    reports = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="open a sample lab, kept apart")
        parser.add_argument("--host", default="127.0.0.1", help="default: this computer only")
        parser.add_argument("--port", type=int, default=8000)

    def run(self, *, demo: bool, host: str, port: int, **options: Any) -> None:
        if host not in links.LOOPBACK:
            if settings.DEMO:
                raise TarazuError("The demo signs anyone in, so it runs on this computer only.")
            if not settings.PUBLIC_URL:
                settings.ALLOWED_HOSTS = ["*"]  # a lab's own network, by any name or number
        sockets = listen(host, port)
        server = web_server(sockets)
        if settings.DEMO:
            from tarazu.demo.build import build_demo

            build_demo()
        with running():
            warm_up()
            self.announce(*urls_of(host, sockets[0].getsockname()[1]))
            keep_a_worker_running()
            release_memory_when_idle()
            signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # waitress finishes open requests
            # Saving a tag gives up the interpreter at each query. Beside a heavy page, it would
            # wait the default 5 ms every time to get it back.
            sys.setswitchinterval(0.001)
            server.run()

    def announce(self, url: str, *others: str) -> None:
        links.remember_address(url)
        self.stdout.write(f"Tarazu is at {links.address()}/ (stop it with Ctrl+C)")
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}")
        if settings.PUBLIC_URL:
            self.stdout.write(f"It listens at {url}")
        elif others:
            self.stdout.write(
                f"It also listens at {', '.join(others)}. "
                "If your team needs one of those in its links, set TARAZU_PUBLIC_URL to it."
            )
        if connection.vendor == "postgresql" and not os.environ.get("TARAZU_SECRET_KEY"):
            self.stderr.write("If other servers share this database, set one TARAZU_SECRET_KEY.")
        if link := links.first_supervisor_link():
            self.stdout.write(f"Open this link to create the first supervisor:\n{link}")
        self.stdout.flush()
