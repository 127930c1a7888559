"""The tables of a server's database, and the steps from each version to the next."""

from collections.abc import Sequence

from _sprawl import Error

from sprawl._serve.database import Database

# MySQL cannot undo a change to a table, so a step that was cut short must be safe to take again.
# A step that has been released never changes.
MIGRATIONS: Sequence[Sequence[str]] = (
    (
        "CREATE TABLE IF NOT EXISTS sprawl_accounts (name_key VARCHAR(64) NOT NULL PRIMARY KEY,"
        " name VARCHAR(64) NOT NULL, password VARCHAR(255) NOT NULL){text}",
        "CREATE TABLE IF NOT EXISTS sprawl_players (name_key VARCHAR(64) NOT NULL PRIMARY KEY,"
        " state LONGTEXT NOT NULL){text}",
        "CREATE TABLE IF NOT EXISTS sprawl_bans (name_key VARCHAR(64) NOT NULL PRIMARY KEY,"
        " address VARCHAR(64) NOT NULL, reason TEXT NOT NULL){text}",
        "CREATE TABLE IF NOT EXISTS sprawl_world (id BIGINT NOT NULL PRIMARY KEY,"
        " game VARCHAR(255) NOT NULL, head LONGBLOB NOT NULL){text}",
        "CREATE TABLE IF NOT EXISTS sprawl_entities (id BIGINT NOT NULL PRIMARY KEY,"
        " tree LONGBLOB NOT NULL){text}",
    ),
    (
        "CREATE TABLE IF NOT EXISTS sprawl_results (id VARCHAR(64) NOT NULL PRIMARY KEY,"
        " room VARCHAR(32) NOT NULL, ended BIGINT NOT NULL, result LONGTEXT NOT NULL){text}",
        "CREATE TABLE IF NOT EXISTS sprawl_posts (name VARCHAR(32) NOT NULL PRIMARY KEY,"
        " game VARCHAR(255) NOT NULL, is_cell BIGINT NOT NULL, is_open BIGINT NOT NULL,"
        " fence BIGINT NOT NULL, commits BIGINT NOT NULL, tick BIGINT NOT NULL,"
        " next_due BIGINT NOT NULL, head LONGBLOB){text}",
        "CREATE TABLE IF NOT EXISTS sprawl_identity (id BIGINT NOT NULL PRIMARY KEY,"
        " token VARCHAR(64) NOT NULL){text}",
        "CREATE TABLE IF NOT EXISTS sprawl_trees (post VARCHAR(32) NOT NULL, id BIGINT NOT NULL,"
        " tree LONGBLOB NOT NULL, PRIMARY KEY (post, id)){text}",
        "CREATE TABLE IF NOT EXISTS sprawl_parcels (post VARCHAR(32) NOT NULL,"
        " id VARCHAR(128) NOT NULL, contents LONGBLOB NOT NULL, PRIMARY KEY (post, id)){text}",
        "CREATE TABLE IF NOT EXISTS sprawl_sessions (number BIGINT NOT NULL PRIMARY KEY,"
        " name_key VARCHAR(64) NOT NULL UNIQUE, gateway VARCHAR(64) NOT NULL){text}",
    ),
)
MYSQL_TEXT = " ENGINE=InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin"


def migrate(database: Database, migrations: Sequence[Sequence[str]] = MIGRATIONS) -> None:
    database.now(("CREATE TABLE IF NOT EXISTS sprawl_version (version BIGINT PRIMARY KEY)", ()))
    version = database.now(("SELECT MAX(version) FROM sprawl_version", ()))[0][0] or 0
    if version > len(migrations):
        raise Error(
            f"{database.source.label}: a newer Sprawl has given it version {version}, "
            f"and this one reads up to {len(migrations)}"
        )
    text = MYSQL_TEXT if database.source.is_mysql else ""
    for number, step in enumerate(migrations[version:], version + 1):
        changes = [(change.format(text=text), ()) for change in step]
        database.now(*changes, ("REPLACE INTO sprawl_version VALUES (?)", (number,)))
