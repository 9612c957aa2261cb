#!/usr/bin/env python3
"""Measure Jupyter kernels through jupyter_client, on 127.0.0.1.

    latency.py [--cell CODE] [--starts N] [--runs N] KERNEL[=CELL] ...

Needs jupyter_client (with its pyzmq) and a POSIX `ps`. Starts of the kernels
are interleaved, so that load on the machine falls on all of them alike.

start   start_kernel() until the kernel_info_reply is read. The client redials
        every 2 ms (libzmq's default of 100 ms would hide a fast kernel).
ready   start_kernel() until wait_for_ready() returns, on a client with default
        settings: what nbclient and papermill wait for.
exec    execute_request until both its reply and its idle status are read.
RSS     resident memory of the kernel's process tree, idle, before any cell.
"""
import argparse
import os
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from time import perf_counter, sleep
from typing import Any

import zmq
from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.manager import KernelManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

Message = dict[str, Any]
Samples = dict[str, list[float]]


def tree_rss_mib(pid: int) -> float:
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    rows = [tuple(map(int, line.split())) for line in table.splitlines()]
    total, todo = 0, [pid]
    while todo:
        p = todo.pop()
        total += sum(rss for q, _, rss in rows if q == p)
        todo += [q for q, parent, _ in rows if parent == p]
    return total / 1024


def answer(
    get: Callable[..., Message], msg_id: str, timeout: float, accept: Callable[[Message], bool] = lambda msg: True
) -> Message:
    """Read with `get` until a message answering msg_id is accepted."""
    deadline = perf_counter() + timeout
    while True:
        msg = get(timeout=max(deadline - perf_counter(), 0))
        if msg["parent_header"].get("msg_id") == msg_id and accept(msg):
            return msg


def execute_ms(client: BlockingKernelClient, cell: str, timeout: float) -> float:
    start = perf_counter()
    msg_id = client.execute(cell)
    reply = answer(client.get_shell_msg, msg_id, timeout)["content"]
    answer(client.get_iopub_msg, msg_id, timeout, lambda m: m["content"].get("execution_state") == "idle")
    elapsed = (perf_counter() - start) * 1e3
    if reply["status"] != "ok":
        raise RuntimeError(f"cell failed: {reply}")
    return elapsed


def session(name: str, cell: str, args: argparse.Namespace, samples: Samples, fast_redial: bool) -> None:
    context = zmq.Context()
    if fast_redial:
        context.reconnect_ivl = 2
    manager = KernelManager(kernel_name=name, ip="127.0.0.1")
    client = None
    try:
        start = perf_counter()
        manager.start_kernel(stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        client = manager.client(context=context)
        client.start_channels(hb=False)
        if fast_redial:
            answer(client.get_shell_msg, client.kernel_info(), args.timeout)
            samples["start"].append((perf_counter() - start) * 1e3)
            return
        client.wait_for_ready(args.timeout)
        samples["ready"].append((perf_counter() - start) * 1e3)
        sleep(0.3)
        assert isinstance(manager.provisioner, LocalProvisioner) and manager.provisioner.pid
        samples["rss"].append(tree_rss_mib(manager.provisioner.pid))
        samples["first"].append(execute_ms(client, cell, args.timeout))
        stop = perf_counter() + args.budget
        for _ in range(args.runs):
            samples["exec"].append(execute_ms(client, cell, args.timeout))
            if perf_counter() > stop:
                break
    finally:
        if client:
            client.stop_channels()
        if manager.has_kernel:
            manager.shutdown_kernel(now=True)
        context.destroy(linger=0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kernels", nargs="+", metavar="KERNEL[=CELL]")
    parser.add_argument("--cell", default="1+1", help="cell for kernels given without one")
    parser.add_argument("--starts", type=int, default=5)
    parser.add_argument("--runs", type=int, default=200, help="cells per start")
    parser.add_argument("--budget", type=float, default=3, help="most seconds of cells per start")
    parser.add_argument("--timeout", type=float, default=60)
    args = parser.parse_args()

    results: dict[str, Samples] = {spec: defaultdict(list) for spec in args.kernels}
    failed = {}
    for _ in range(args.starts):
        for spec, samples in results.items():
            if spec in failed:
                continue
            name, _, cell = spec.partition("=")
            try:
                for fast_redial in (True, False):
                    session(name, cell or args.cell, args, samples, fast_redial)
            except Exception as error:
                failed[spec] = error

    print("| kernel | start ms | ready ms | first cell ms | exec median ms | exec p95 ms | cells | idle RSS MiB |")
    print("|---|---|---|---|---|---|---|---|")
    for spec, s in results.items():
        name = spec.partition("=")[0]
        if spec in failed:
            print(f"| {name} | failed: {failed[spec]!r} |")
            continue
        m = {key: statistics.median(values) for key, values in s.items()}
        p95 = sorted(s["exec"])[int(len(s["exec"]) * 0.95)]
        print(f"| {name} | {m['start']:.0f} | {m['ready']:.0f} | {m['first']:.1f} | {m['exec']:.2f} | {p95:.2f} | {len(s['exec'])} | {m['rss']:.1f} |")
    print(f"\nload average {os.getloadavg()[0]:.2f} on {os.cpu_count()} cores")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
