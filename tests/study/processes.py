"""Waiting for processes that are not ours to reap."""

import time
from contextlib import suppress

import psutil


def expect_to_end(folder):
    """Each file in the folder is named after the id of a process."""
    pids = [int(path.name) for path in folder.iterdir()]
    assert pids
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            process, deadline = psutil.Process(pid), time.monotonic() + 60
            while process.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.05)
