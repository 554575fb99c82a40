"""`movestep serve`."""

import sys
import threading
import webbrowser
from argparse import Namespace
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection

from annotation_app.access import first_admin
from annotation_app.actions import links
from annotation_app.actions.projects import create_demo
from annotation_app.cli.workers import exit_on_sigterm
from annotation_app.errors import Refusal
from annotation_app.formats.limits import MAX_FILE_BYTES
from annotation_app.jobs.supervisor import supervised_workers
from annotation_app.models import Lane

THREADS = 8
FORM_OVERHEAD_BYTES = 2**22


def serve(options: Namespace) -> None:
    from waitress.server import create_server

    try:
        server = create_server(
            get_wsgi_application(),
            host=options.host,
            port=options.port,
            threads=THREADS,
            connection_limit=500,
            asyncore_use_poll=True,
            max_request_body_size=MAX_FILE_BYTES + FORM_OVERHEAD_BYTES,
            ident="Movestep",
        )
    except (OSError, ValueError) as error:
        raise Refusal(
            f"Cannot listen on {options.host}:{options.port} ({error}). If Movestep is running "
            "already, open it in your browser; otherwise try another --port."
        ) from error

    site = opening = settings.PUBLIC_URL or f"http://127.0.0.1:{options.port}"
    if options.demo:
        opening = f"{site}/projects/{create_demo(owner=first_admin()).id}"
    print(f"Movestep is running at {site} and keeps its files in {settings.MOVESTEP_HOME}")
    print("Leave this window open while people work. Ctrl+C stops it.")
    if links.needs_setup():
        opening = links.link_url(site, links.create_setup_link())
        print(f"Create the admin account with this one-time link:\n\n    {opening}\n")
    sys.stdout.flush()
    connection.close()

    # Loaded now, since on a small machine the workers' start would slow the first request.
    import_module(settings.ROOT_URLCONF)
    exit_on_sigterm()
    with supervised_workers([] if options.no_worker or settings.REDIS_URL else Lane.values):
        if not options.no_browser:
            threading.Thread(target=webbrowser.open, args=[opening], daemon=True).start()
        server.run()
