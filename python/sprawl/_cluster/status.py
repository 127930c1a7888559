"""`sprawl cluster status` and `sprawl cluster drain`."""

import json
import time
from typing import Any

from _sprawl import Error

from sprawl._cluster.bus import Bus, Message
from sprawl._cluster.member import survey
from sprawl._cluster.plan import BEYOND

DRAIN_SECONDS = 60


def status(bus: Bus) -> dict[str, Any]:
    reports, plan = survey(bus)
    if not reports:
        raise Error(f"{bus.address.label}: no cluster is running there")
    reports.sort(key=lambda one: (len(one["name"]), one["name"]))
    workers = [one for one in reports if one["role"] == "worker"]
    running = {post["name"] for worker in workers for post in worker["posts"]}
    return {
        "game": plan and plan.game,
        "cells": plan.cells if plan else {},
        "unheld": [name for name in (plan.cells if plan else ()) if name not in running],
        "gateways": [one for one in reports if one["role"] == "gateway" and "port" in one],
        "workers": workers,
    }


def _costs(member: dict[str, Any]) -> str:
    seconds = max(member["seconds"], 1)
    rate, share = (
        sum(member["bytes_sent"].values()) / seconds,
        member["processor_seconds"] / seconds,
    )
    notes = ["draining"] * member.get("draining", 0) + ["no database"] * (not member["database_up"])
    return ", ".join([f"{share:.0%} of a core", f"sends {rate / 1000:.0f} kB/s", *notes])


def as_text(status: dict[str, Any]) -> str:
    lines = [status["game"] or "No gateway has started yet."]
    for one in status["gateways"]:
        players = f"{one['players']} playing, {one['queue']} waiting"
        lines.append(f"{one['name']}: a gateway on port {one['port']}, {players}, {_costs(one)}")
    for one in status["workers"]:
        lines.append(f"{one['name']}: a worker, {one['tick_ms']:.1f} ms a tick, {_costs(one)}")
        for post in one["posts"]:
            sides = status["cells"].get(post["name"], ())
            area = ",".join("edge" if abs(side) == BEYOND else f"{side:.0f}" for side in sides)
            title = f"cell {post['name']} ({area})" if sides else post["name"]
            counts = "players {players}, entities {entities}, crossings {crossings}, fence {fence}"
            lines.append(f"  {title}: {counts.format(**post)}")
    lines += [f"cell {name} has no worker" for name in status["unheld"]]
    return "\n".join(lines)


def drain(bus: Bus, name: str) -> dict[str, Any]:
    """Waits until other workers have its posts."""
    workers = status(bus)["workers"]
    chosen = next((one for one in workers if one["name"] == name), None)
    if chosen is None:
        names = ", ".join(one["name"] for one in workers) or "none"
        raise Error(f"there is no worker '{name}'; there are: {names}")
    if sum(one["name"] == name for one in workers) > 1:
        raise Error(f"several workers are called {name}: send SIGTERM to the one that you mean")
    if chosen["posts"] and all(one is chosen or one["draining"] for one in workers):
        raise Error(f"no other worker could take over from {name}: start one first")
    posts, end = [post["name"] for post in chosen["posts"]], time.monotonic() + DRAIN_SECONDS
    awaited = {one["name"] for one in chosen["posts"] if one["players"] or one["name"].isdigit()}
    while time.monotonic() < end:
        bus.tell("workers", Message("drain", {"worker": chosen["id"]}))
        left = status(bus)["workers"]
        held = {post["name"] for one in left for post in one["posts"]}
        if held >= awaited and all(one["id"] != chosen["id"] for one in left):
            return {"worker": name, "posts": posts}
        time.sleep(0.2)
    raise Error(f"{name} has not finished in {DRAIN_SECONDS} s: its log may say why")


def run(bus: Bus, role: str, name: str | None, as_json: bool) -> None:
    outcome = drain(bus, name or "") if role == "drain" else status(bus)
    if as_json:
        print(json.dumps(outcome))
    else:
        print(f"{name} has handed over its work." if role == "drain" else as_text(outcome))
