import time

import psutil


def _running(process):
    try:
        # In a container nobody may reap an orphan, so a zombie counts as ended.
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def assert_ended(processes, limit=60):
    """Wait for processes that are not our children; the limit only keeps a failure from hanging."""
    deadline = time.monotonic() + limit
    while (left := list(filter(_running, processes))) and time.monotonic() < deadline:
        psutil.wait_procs(left, timeout=0.05)
    for process in left:
        process.kill()
    assert left == []
