"""The server as a subprocess, driven by the SDK's own client."""

import json
import os
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from tests.support import command


class Host:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def start(self, tool, **arguments):
        return self.portal.start_task_soon(self.client.call_tool, tool, arguments)

    def call(self, tool, is_error=False, **arguments):
        result = self.start(tool, **arguments).result(120)
        assert result.is_error == is_error, result.content[0].text
        return json.loads(result.content[0].text)

    def error(self, tool, **arguments):
        return json.dumps(self.call(tool, is_error=True, **arguments))

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return {"WEB_TO_SKILL_CACHE": str(tmp_path_factory.mktemp("cache"))}


@pytest.fixture(scope="module")
def connect(cache):
    @contextmanager
    def connected(*flags):
        program, *args = command("web-to-skill", "mcp", *flags, limits={"RETRY_SECONDS": 0.01})
        server = StdioServerParameters(command=program, args=args, env=os.environ | cache)
        with (
            start_blocking_portal() as portal,
            portal.wrap_async_context_manager(Client(server)) as client,
        ):
            yield Host(portal, client)

    return connected
