"""Loopback servers for every test; `tests.support` has what they are driven with."""

import json
import os
import socket

import pytest
from hypothesis import settings

from tests.support import Site, run

os.environ["LANGUAGE"] = "en"  # The tests read what the commands print.
settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def state_folder(tmp_path_factory):
    """What the commands remember of log-ins and files stays out of the developer's own folder."""
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))


@pytest.fixture
def new_site():
    """Makes servers, each on an origin of its own."""
    made = []

    def make(routes=None):
        made.append(Site(routes))
        return made[-1]

    yield make
    for server in made:
        server.stop()


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture
def loopback_names(monkeypatch):
    """In this process, every host name resolves to loopback. For scripts, see `run(names=True)`."""
    real = socket.getaddrinfo
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda host, *rest, **named: real("127.0.0.1", *rest, **named)
    )


@pytest.fixture
def tool(tmp_path):
    """Runs `web-to-skill` in the test's folder. A run with --json that succeeds gives its JSON."""

    def call(*args, code=0, **options):
        options = {"cwd": tmp_path, "limits": {"RETRY_SECONDS": 0}} | options
        done = run("web-to-skill", *args, code=code, **options)
        return json.loads(done.stdout) if "--json" in args and not code else done

    return call
