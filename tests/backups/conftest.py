import asyncio
import os
import shutil
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress

import pytest

from tests.process.conftest import discord  # noqa: F401
from tests.standin import PATIENCE

KEYS = {"AWS_ACCESS_KEY_ID": "tester", "AWS_SECRET_ACCESS_KEY": "a-secret-key"}


def require(program):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@pytest.fixture
def to_a_folder(tmp_path):
    """The settings that send copies to another folder."""
    require("restic")
    return {"BACKUP_TO": str(tmp_path / "far away"), "BACKUP_PASSWORD": "open sesame"}


@pytest.fixture
def s3_port(tmp_path):
    """Of a real S3 server."""
    require("restic")
    require("minio")
    port, quiet = free_port(), {"MINIO_UPDATE": "off", "MINIO_BROWSER": "off", "HOME": str(tmp_path)}
    keys = dict(zip(("MINIO_ROOT_USER", "MINIO_ROOT_PASSWORD"), KEYS.values(), strict=True))
    command = [shutil.which("minio"), "server", "--quiet", "--address", f"127.0.0.1:{port}", tmp_path / "s3"]
    with subprocess.Popen(command, env=keys | quiet, stdout=subprocess.DEVNULL) as server:
        try:
            _wait_until_ready(port)
            yield port
        finally:
            server.kill()


def _wait_until_ready(port):
    direct, ends = urllib.request.build_opener(urllib.request.ProxyHandler({})), time.monotonic() + PATIENCE
    while time.monotonic() < ends:
        with suppress(OSError), direct.open(f"http://127.0.0.1:{port}/minio/health/cluster"):
            return
        time.sleep(0.1)
    pytest.fail("The S3 server did not start")


class Line:
    """The way to the S3 server, which can be made to hang in the middle of an upload."""

    def __init__(self, port):
        self._port, self.hangs, self.is_hanging = port, False, asyncio.Event()

    async def serve(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(65_536):
                if self.hangs and data.startswith(b"PUT ") and b"/index/" in data.partition(b"\n")[0]:
                    self.is_hanging.set()
                    await reader.read()
                    break
                writer.write(data)
                await writer.drain()
        writer.close()


@pytest.fixture
async def line(s3_port):
    line = Line(s3_port)
    async with await asyncio.start_server(line.serve, "127.0.0.1", 0) as server:
        address = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/bucket"
        line.settings = {"BACKUP_TO": address, "BACKUP_PASSWORD": "open sesame", **KEYS}
        yield line
