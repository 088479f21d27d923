import os
import subprocess

import pytest
from window import Window


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def start_display():
    """Starts an Xvfb for each density asked for, on a display number of its own choosing."""
    servers = {}

    def start(dpi=96):
        if dpi not in servers:
            reader, writer = os.pipe()
            command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1600x1500x24", "-dpi", str(dpi), "-noreset"]
            server = subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL)
            os.close(writer)
            with os.fdopen(reader) as numbers:
                servers[dpi] = server, f":{int(numbers.readline())}"
        return servers[dpi][1]

    yield start
    for server, _ in servers.values():
        server.terminate()
        server.wait()


@pytest.fixture
def open_window(start_display):
    def open_it(*arguments, size="300x700", dpi=96, **options):
        return Window(start_display(dpi), "--size", size, *arguments, **options)

    return open_it
