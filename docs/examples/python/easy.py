#!/usr/bin/env python3
"""An EASY backfilling scheduler that speaks Slotwise's line protocol.

    slotwise check -- python3 easy.py
    slotwise check -- python3 easy.py --plant-fault
"""

import argparse
import json
import math
import sys
from dataclasses import dataclass


@dataclass
class Job:
    width: int
    limit: float  # math.inf if unlimited
    end: float = math.inf  # planned, once it runs


class Easy:
    """Starts jobs in order. A later job may go first if that does not delay the head of the queue."""

    def __init__(self, capacity: int, faulty: bool) -> None:
        self.now = 0
        self.free = capacity
        self.faulty = faulty
        self.queue: dict[str, Job] = {}
        self.running: dict[str, Job] = {}

    def remove(self, name: str) -> None:
        self.queue.pop(name, None)
        if name in self.running:
            self.free += self.running.pop(name).width

    def dispatch(self) -> list[str]:
        started = []
        head_start, spare = None, 0
        for name, job in list(self.queue.items()):
            if job.width > self.free:
                if head_start is None:
                    head_start, spare = self.reserve(job)
                continue
            if head_start is not None and self.now + job.limit > head_start:
                if job.width > spare:
                    continue
                if not self.faulty:  # The planted fault gives the same spare units to several jobs.
                    spare -= job.width
            job.end = self.now + job.limit
            self.free -= job.width
            self.running[name] = self.queue.pop(name)
            started.append(name)
        return started

    def reserve(self, head: Job) -> tuple[float, int]:
        """The head's earliest start, and the units that it leaves over then."""
        ends = [(max(job.end, self.now + 1), job.width) for job in self.running.values()]
        for start, _ in sorted(ends):
            spare = self.free + sum(width for end, width in ends if end <= start) - head.width
            if spare >= 0:
                return start, spare
        raise ValueError("the head is wider than the machine")


def serve(faulty: bool) -> None:
    scheduler = Easy(0, faulty)
    for line in sys.stdin:
        request = json.loads(line)
        op = request["op"]
        reply: dict[str, object] = {}
        if op == "open":
            scheduler = Easy(request["capacity"], faulty)
            reply = {"protocol": 1, "contracts": ["easy"], "features": ["idle-skipping", "cancellations", "overruns"]}
        elif op == "advance":
            scheduler.now = request["now"]
        elif op == "submit":
            scheduler.queue[request["id"]] = Job(request["width"], request["limit"] or math.inf)
        elif op in ("finish", "cancel"):
            scheduler.remove(request["id"])
        elif op == "dispatch":
            reply = {"orders": [{"order": "start", "id": name} for name in scheduler.dispatch()]}
        elif op != "close":
            reply = {"error": f"there is no op {op}"}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="An EASY backfilling scheduler for slotwise check.")
    parser.add_argument("--plant-fault", action="store_true", help="backfill wrongly, to see a check fail")
    serve(parser.parse_args().plant_fault)
