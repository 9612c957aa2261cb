"""The kernel's containers and objects, while something here refers to them.

A container arrives as a copy. Nothing tells when a library changes a list, so its link keeps the
items that the kernel knows of, to compare. Before each message that is done for the arguments of
the request and for the links that were kept most recently, up to a fixed cost. The others are
compared at the end of the cell. A change that is found only then is an error, since the cell may
have read the old items meanwhile. From then on that container is compared every time.

A link is released when its reference count shows that only the link has the value.
"""

from __future__ import annotations

import gc
import reprlib
from collections import deque
from collections.abc import Iterable
from itertools import chain
from operator import is_
from sys import getrefcount
from typing import Any

MUTABLE = (list, dict, set, deque)

# What may be compared before each message, in items. A container counts as a few more than it has.
ALLOWANCE = 600
OVERHEAD = 16


def contents(container: Any) -> list[Any]:
    "The items in a new list: for a dict its keys and values in turn."
    return list(chain.from_iterable(container.items()) if isinstance(container, dict) else container)


class Link:
    __slots__ = ("number", "value", "items", "requests")

    def __init__(self, number: int, value: Any) -> None:
        self.number = number
        self.value = value
        self.items = contents(value) if isinstance(value, MUTABLE) else None
        self.requests = 0  # how many of those in progress have it among their arguments

    def cost(self) -> int:
        return OVERHEAD + len(self.items or ())

    def has_changed(self) -> bool:
        if self.items is None:
            return False
        now = self.value if type(self.value) is list else contents(self.value)
        return len(now) != len(self.items) or not all(map(is_, now, self.items))

    def refill(self, items: tuple[Any, ...]) -> None:
        "Gives the container the items that the kernel's has now."
        container = self.value
        container.clear()
        if isinstance(container, dict):
            for i in range(0, len(items), 2):
                container[items[i]] = items[i + 1]
        elif isinstance(container, set):
            container.update(items)
        else:
            container.extend(items)
        self.items = contents(container)


by_number: dict[int, Link] = {}
by_id: dict[int, Link] = {}

recent: dict[int, Link] = {}  # the oldest first
volatile: dict[int, Link] = {}  # those that have once been found changed too late
released: list[int] = []  # since the last message


def add(number: int, value: Any) -> Link:
    "The link of a number, which is made unless it is there."
    link = by_number.get(number)
    if link is None:
        link = by_number[number] = by_id[id(value)] = Link(number, value)
    return link


def within(links: list[Link]) -> list[Link]:
    "Some links, and those of all the containers in them."
    found = {id(link.value): link for link in links}
    seen = set(found)
    level = [link.value for link in links if link.items is not None]
    while level:
        parts = {id(part): part for part in gc.get_referents(*level) if isinstance(part, (tuple, MUTABLE))}
        level = [part for key, part in parts.items() if key not in seen]
        seen.update(parts)
        found.update((key, by_id[key]) for key in parts if key in by_id)
    return list(found.values())


def are_cheap(links: list[Link]) -> bool:
    return len(links) * OVERHEAD <= ALLOWANCE and sum(map(Link.cost, links)) <= ALLOWANCE


def remember(links: list[Link]) -> None:
    "Has those links that were kept compared before each message, in place of older ones."
    for link in links[-ALLOWANCE // OVERHEAD :]:
        if link.items is not None and link.cost() <= ALLOWANCE:
            recent.pop(link.number, None)
            recent[link.number] = link
    excess = sum(map(Link.cost, recent.values())) - ALLOWANCE
    while excess > 0:
        excess -= recent.pop(next(iter(recent))).cost()


def unwatched(links: Iterable[Link]) -> list[Link]:
    "Those of some links that have not been compared before each message."
    return [link for link in links if not link.requests and link.number not in recent and link.number not in volatile]


def refuse_changes(links: list[Link]) -> None:
    "Raises an error if one of some links has changed. The next message passes the change on."
    changed = [link for link in links if link.has_changed()]
    volatile.update((link.number, link) for link in changed)
    if changed:
        value = changed[0].value
        raise RuntimeError(
            f"a library has changed the {type(value).__name__} {reprlib.repr(value)} that it was given, and this was noticed late, "
            "so the cell may have used its old items: give the library a copy, and ask it for the result"
        )


def take_changes(links: list[Link]) -> tuple[tuple[int, tuple[Any, ...]], ...]:
    "The number and the new items of each link that has changed."
    changes = []
    for link in links:
        if link.has_changed():
            link.items = contents(link.value)
            changes.append((link.number, tuple(link.items)))
    return tuple(changes)


def release_unused(links: list[Link]) -> None:
    "Releases those of some links whose values nothing else refers to. A container should come before those in it."
    count = None
    while count != len(links):
        count = len(links)
        links = [link for link in links if not release_if_unused(link)]


def release_if_unused(link: Link) -> bool:
    if link.value is None:
        return True
    if getrefcount(link.value) > 2:  # the link's, and the argument
        return False
    del by_number[link.number], by_id[id(link.value)]
    recent.pop(link.number, None)
    volatile.pop(link.number, None)
    released.append(link.number)
    link.value = link.items = None
    return True


class Reviews:
    "Goes through the links that no message compares."

    due_at = 1024  # links; it doubles, so that the reviews take constant time for each

    def run(self) -> None:
        links = unwatched(by_number.values())
        refuse_changes(links)
        release_unused(links)
        self.due_at = max(1024, 2 * len(by_number))


reviews = Reviews()
