#!/usr/bin/env python3
"""A host that replays an SWF log through `slotwise serve`, and restarts the server halfway from a snapshot.

    python3 host.py LOG.swf.gz --capacity 100 -- slotwise serve
"""

import argparse
import gzip
import heapq
import json
import math
import subprocess
from collections import deque
from typing import Any, NamedTuple


class Job(NamedTuple):
    id: str
    submit: int
    width: int
    limit: int
    runtime: int


class Server:
    """One `slotwise serve` with an open scheduler."""

    def __init__(self, command: list[str], **opening: Any) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        self.ask("open", protocol=1, **opening)

    def ask(self, op: str, **fields: Any) -> dict[str, Any]:
        print(json.dumps({"op": op, **fields}), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline() or '{"error": "the server is gone"}')
        if "error" in reply:
            raise SystemExit(f"{op}: {reply['error']}")
        return reply

    def stop(self) -> None:
        self.process.communicate()


def read_log(path: str) -> list[Job]:
    jobs = []
    with (gzip.open if path.endswith(".gz") else open)(path, "rt", encoding="latin-1") as lines:
        for fields in map(str.split, lines):
            if not fields or fields[0].startswith(";"):
                continue
            submit, run, used, asked, limit = (math.ceil(float(fields[i])) for i in (1, 3, 4, 7, 8))
            width = asked if asked > 0 else used
            limit = limit if limit > 0 else max(run, 1)
            if submit >= 0 and run >= 0 and width > 0:
                jobs.append(Job(fields[0], submit, width, limit, min(max(run, 1), limit)))
    return sorted(jobs, key=lambda job: job.submit)


def replay(jobs: list[Job], command: list[str], **machine: Any) -> dict[str, int]:
    """Returns the start of each accepted job."""
    server = Server(command, **machine)
    runtimes = {job.id: job.runtime for job in jobs}
    to_come = deque(jobs)
    ends: list[tuple[int, str]] = []
    starts: dict[str, int] = {}
    wake_at, restarted = None, False
    while to_come or ends or wake_at is not None:
        events = (to_come[0].submit if to_come else None, ends[0][0] if ends else None, wake_at)
        now = min(tick for tick in events if tick is not None)
        server.ask("advance", now=now)
        while ends and ends[0][0] == now:
            server.ask("finish", id=heapq.heappop(ends)[1])
        while to_come and to_come[0].submit == now:
            job = to_come.popleft()
            server.ask("submit", id=job.id, width=job.width, limit=job.limit)
        reply = server.ask("dispatch")
        wake_at = reply["next"]
        for order in reply["orders"]:
            starts[order["id"]] = now
            heapq.heappush(ends, (now + runtimes[order["id"]], order["id"]))
        if not restarted and len(to_come) <= len(jobs) // 2:
            snapshot = server.ask("snapshot")["snapshot"]
            server.stop()
            server, restarted = Server(command, snapshot=snapshot), True
    server.stop()
    return starts


def main() -> None:
    parser = argparse.ArgumentParser(description="Replays an SWF log through slotwise serve.")
    parser.add_argument("log")
    parser.add_argument("--capacity", type=int, required=True)
    parser.add_argument("--policy", default="easy")
    parser.add_argument("command", nargs="+", help="what starts the server, after --")
    arguments = parser.parse_args()
    jobs = read_log(arguments.log)
    starts = replay(jobs, arguments.command, capacity=arguments.capacity, policy=arguments.policy)
    total_wait = sum(starts[job.id] - job.submit for job in jobs if job.id in starts)
    checksum = sum(int(name) % 1000003 * (start % 1000003) for name, start in starts.items()) % 1000000007
    print(json.dumps({"jobs": len(starts), "total_wait": total_wait, "checksum": checksum}))


if __name__ == "__main__":
    main()
