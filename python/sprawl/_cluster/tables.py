"""A cluster's transactions. Each is safe to repeat.

Every tree and player is in exactly one place: a post's checkpoint, or a parcel addressed to a post.
One transaction takes it out of the one and puts it into the other.
"""

from __future__ import annotations

import os
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

from _sprawl import Error

from sprawl._serve.database import Database, Statement, signed

LONGEST_SILENCE = 65  # Seconds between checkpoints.
OPEN_POSTS: Statement = "SELECT name FROM sprawl_posts WHERE is_open = 1", ()
_MINE = "FROM sprawl_posts WHERE name = ? AND fence = ? AND commits = ?"
_NAME_IS_FREE = "NOT EXISTS (SELECT 1 FROM sprawl_sessions WHERE name_key = ? OR number = ?)"


def identity_of(database: Database) -> str:
    """Tells it from any other database."""
    first = "INSERT INTO sprawl_identity SELECT 1, ? FROM (SELECT 1) AS one"
    step = f"{first} WHERE NOT EXISTS (SELECT 1 FROM sprawl_identity)", (os.urandom(8).hex(),)
    with suppress(Error):  # Another process may be doing the same.
        database.now(step)
    return str(database.now(step, ("SELECT token FROM sprawl_identity", ()))[0][0])


def require_unused(database: Database) -> None:
    """After a crash, this waits until the last holders' next checkpoints would have come."""
    latest: Statement = "SELECT MAX(next_due) FROM sprawl_posts", ()
    due = database.now(latest)[0][0] or 0
    for _ in range(LONGEST_SILENCE):
        if time.time() > due + 1:
            return
        time.sleep(1)
        if database.now(latest)[0][0] > due:
            raise Error(f"{database.source.label}: another cluster is using it")


def new_post(name: str, game: str, is_cell: bool) -> Statement:
    return (
        "INSERT INTO sprawl_posts SELECT ?, ?, ?, 1, 0, 0, 0, 0, NULL FROM (SELECT 1) AS one"
        " WHERE NOT EXISTS (SELECT 1 FROM sprawl_posts WHERE name = ?)",
        (name, game, int(is_cell), name),
    )


def open_cells(database: Database, game: str, game_id: int, names: Collection[str]) -> None:
    """Fences off earlier holders. The first cell takes over the world of a single server, and any
    that is new starts with a copy of the first one's `Game`.
    """
    for (other,) in database.now(
        ("SELECT game FROM sprawl_posts UNION SELECT game FROM sprawl_world", ())
    ):
        if other != game:
            raise Error(f"{database.source.label}: it holds the game '{other}', not '{game}'")
    cells = database.now(("SELECT name, head FROM sprawl_posts WHERE is_cell = 1", ()))
    heads = {row[0]: row[1] for row in cells}
    steps: list[Statement] = [("UPDATE sprawl_posts SET fence = fence + 1", ())]
    steps += [new_post(name, game, True) for name in names]
    steps += [("UPDATE sprawl_posts SET is_open = 1 WHERE name = ?", (name,)) for name in names]
    head, copies = heads.get("1"), [name for name in names if name not in heads]
    if names and not heads and (served := database.now(("SELECT head FROM sprawl_world", ()))):
        head = served[0][0]
        steps.append(("REPLACE INTO sprawl_trees SELECT '1', id, tree FROM sprawl_entities", ()))
    for name in copies if head else ():
        copy = "REPLACE INTO sprawl_trees SELECT ?, id, tree FROM sprawl_trees"
        steps.append(("UPDATE sprawl_posts SET head = ? WHERE name = ?", (head, name)))
        steps.append((f"{copy} WHERE post = '1' AND id = ?", (name, signed(game_id))))
    database.now(*steps)


def take_post(name: str) -> list[Statement]:
    """Gives rows of a kind, a number and a blob: the post's fence and head, each of its trees, each
    of its parcels, and the heads of the other cells.
    """
    return [
        ("UPDATE sprawl_posts SET fence = fence + 1, commits = 0 WHERE name = ?", (name,)),
        (
            "SELECT 'post', fence, head FROM sprawl_posts WHERE name = ? AND is_open = 1"
            " UNION ALL SELECT 'tree', id, tree FROM sprawl_trees WHERE post = ?"
            " UNION ALL SELECT 'parcel', 0, contents FROM sprawl_parcels WHERE post = ?"
            " UNION ALL SELECT 'cell', 0, head FROM sprawl_posts WHERE is_cell = 1 AND name <> ?",
            (name,) * 4,
        ),
    ]


def find_account(key: str) -> list[Statement]:
    """Gives one row: whether the name is in play, whether it has an account, and its state."""
    return [
        (
            "SELECT (SELECT COUNT(*) FROM sprawl_sessions WHERE name_key = ?),"
            " (SELECT COUNT(*) FROM sprawl_accounts WHERE name_key = ?),"
            " (SELECT state FROM sprawl_players WHERE name_key = ?)",
            (key,) * 3,
        )
    ]


def seat(post: str, number: int, key: str, gateway: str, id: str, parcel: bytes) -> list[Statement]:
    """Gives a row if the post is open, and the name and the number were free."""
    source = f"FROM sprawl_posts WHERE name = ? AND is_open = 1 AND {_NAME_IS_FREE}"
    where = post, key, number
    return [
        ("UPDATE sprawl_posts SET is_cell = 0 WHERE name = ? AND is_cell = 0", (post,)),  # A lock.
        (f"INSERT INTO sprawl_parcels SELECT name, ?, ? {source}", (id, parcel, *where)),
        (f"INSERT INTO sprawl_sessions SELECT ?, ?, ? {source}", (number, key, gateway, *where)),
        ("SELECT 1 FROM sprawl_sessions WHERE number = ? AND gateway = ?", (number, gateway)),
    ]


@dataclass
class Checkpoint:
    """What a post has to add to its last one."""

    trees: list[tuple[int, bytes]] = field(default_factory=list)
    removed: list[int] = field(default_factory=list)
    parcels: list[tuple[str, str, bytes]] = field(default_factory=list)
    """Each with the post that it is for, and its id."""
    finals: list[tuple[str, str, bytes]] = field(default_factory=list)
    """Likewise, in place of the drafts of the last checkpoint."""
    forced: list[str] = field(default_factory=list)
    """Ids of drafts for this post that are to stand. That fences off a sender who has no final."""
    opened: list[str] = field(default_factory=list)
    """Ids of parcels that are now part of the post."""
    accounts: dict[str, str] = field(default_factory=dict)
    ended: list[int] = field(default_factory=list)
    """Numbers of players who have left."""
    results: list[tuple[object, ...]] = field(default_factory=list)
    closes: bool = False
    next_due: int = 0
    """The Unix time by which another will follow. Zero if none will."""

    def statements(
        self, post: str, fence: int, commits: int, tick: int, head: bytes
    ) -> list[Statement]:
        """They change nothing unless the fence and the count of commits are the post's. They give
        its fence, with each parcel that waits for it, and no row once it has closed.
        """
        mine = post, fence, commits

        def put(table: str, *values: object) -> Statement:
            marks = ", ".join("?" * len(values))
            return f"REPLACE INTO sprawl_{table} SELECT {marks} {_MINE}", (*values, *mine)

        def delete(table: str, where: str, *values: object) -> Statement:
            sql = f"DELETE FROM sprawl_{table} WHERE {where} AND EXISTS (SELECT 1 {_MINE})"
            return sql, (*values, *mine)

        def update(change: str, *values: object, condition: str = "") -> Statement:
            where = _MINE.partition("WHERE")[2]
            return f"UPDATE sprawl_posts SET {change} WHERE {where} {condition}", (*values, *mine)

        # The first locks the row against a taker.
        steps = [update("head = ?, tick = ?, next_due = ?", head, tick, self.next_due)]
        steps += [put("trees", post, signed(id), tree) for id, tree in self.trees]
        steps += [delete("trees", "post = ? AND id = ?", post, signed(id)) for id in self.removed]
        steps += [put("parcels", *parcel) for parcel in self.parcels]
        steps += [delete("parcels", "post = ? AND id = ?", post, id) for id in self.opened]
        steps += [put("players", *account) for account in self.accounts.items()]
        steps += [delete("sessions", "number = ?", number) for number in self.ended]
        steps += [put("results", *row) for row in self.results]
        for to, id, contents in self.finals:
            sql = "UPDATE sprawl_parcels SET contents = ? WHERE post = ? AND id = ?"
            steps.append((f"{sql} AND EXISTS (SELECT 1 {_MINE})", (contents, to, id, *mine)))
        for sender, its_fence, its_commits in (id.split(":") for id in self.forced):
            theirs = sender, int(its_fence), int(its_commits) + 1
            sql = f"UPDATE sprawl_posts SET fence = fence + 1 WHERE {_MINE.partition('WHERE')[2]}"
            sql += f" AND EXISTS (SELECT 1 FROM (SELECT name {_MINE} LIMIT 1) AS mine)"
            steps.append((sql, (*theirs, *mine)))
        if self.closes:
            unwanted = "AND NOT EXISTS (SELECT 1 FROM sprawl_parcels WHERE post = name)"
            closed = "sprawl_posts WHERE name = ? AND is_open = 0 AND is_cell = 0"
            of_closed = f"post = ? AND EXISTS (SELECT 1 FROM {closed})"
            steps.append(update("is_open = 0", condition=unwanted))
            steps.append((f"DELETE FROM sprawl_trees WHERE {of_closed}", (post, post)))
            steps.append((f"DELETE FROM {closed}", (post,)))
        waiting = (
            "SELECT fence, contents FROM sprawl_posts LEFT JOIN sprawl_parcels ON post = name"
            " WHERE name = ? AND is_open = 1"
        )
        return [*steps, update("commits = commits + 1"), (waiting, (post,))]
