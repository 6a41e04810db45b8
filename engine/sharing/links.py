"""Short analyses ride in the address itself; longer ones wait in the store under an unguessable key."""

import base64
import binascii
import hashlib
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..tables.source import Source
from ..text import msg
from .issues import Issue, rounded
from .snapshot import DAMAGED, Snapshot, pack

# Proxies refuse requests past 8 KB, and a browser repeats the address in the Referer header.
MAX_TOKEN_CHARACTERS = 3800
GONE = msg("This link leads nowhere: it is incomplete, or its sender has deleted the analysis.")
# In a store of version 1 there are no owners, and an analysis's key is its secret's digest.
_OWNED = "(key = ?1 OR key IN (SELECT key FROM owners WHERE owner = ?1))"


def pack_link(snapshot: Snapshot) -> bytes:
    issued, earlier = (tuple(map(rounded, issues)) for issues in (snapshot.issued, snapshot.earlier))
    return pack(replace(snapshot, source=named_only(snapshot.source), issued=issued, earlier=earlier))


def fits(packed: bytes) -> bool:
    return len(to_token(packed)) <= MAX_TOKEN_CHARACTERS


def abridged(snapshot: Snapshot) -> Snapshot:
    """With the forecasts of the main target alone, for a link that has no room for its parts'."""
    main = snapshot.analysis.main_target

    def short(issue: Issue) -> Issue:
        return replace(
            issue, forecasts=tuple(each for each in issue.forecasts if each.target == main) or issue.forecasts
        )

    return replace(snapshot, issued=tuple(map(short, snapshot.issued)), earlier=tuple(map(short, snapshot.earlier)))


def named_only(source: Source) -> Source:
    """An unedited bundled table need only be named."""
    provenance = source.provenance
    if provenance.dataset is None or provenance.edited:
        return source
    return replace(source, tables={}, provenance=replace(provenance, name="", about=()))


def to_token(packed: bytes) -> str:
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


def from_token(token: str) -> bytes:
    if len(token) > MAX_TOKEN_CHARACTERS:
        raise InputError(msg("This link is longer than any that Fewcast makes. Ask the sender for it again."))
    try:
        packed = base64.urlsafe_b64decode(token.encode() + b"==")
    except binascii.Error:
        raise InputError(DAMAGED) from None
    if to_token(packed) != token:
        raise InputError(DAMAGED)
    return packed


def digest_of(secret: str) -> str:
    """It doesn't reveal the secret."""
    return to_token(hashlib.sha256(secret.encode()).digest()[:18])


@dataclass(frozen=True)
class Store:
    """Packed analyses in SQLite. When it is full it refuses new ones, and never drops old ones."""

    folder: Path
    capacity: int

    def save(self, packed: bytes, secret: str) -> str:
        """The key that opens it. The sender's `secret` deletes everything that they have saved under it."""
        key, owner = secrets.token_urlsafe(18), digest_of(secret)
        with self._open() as database:
            for (same,) in database.execute(
                f"SELECT key FROM analyses WHERE {_OWNED} AND packed = ?2", (owner, packed)
            ):
                return str(same)
            saved = database.execute(
                "INSERT INTO analyses SELECT ?, ? WHERE (SELECT total(length(packed)) FROM analyses) <= ?",
                (key, packed, self.capacity - len(packed)),
            ).rowcount
            if not saved:
                raise InputError(msg("This server's store of links is full. Send the analysis file instead."))
            database.execute("INSERT INTO owners VALUES (?, ?)", (key, owner))
        return key

    def load(self, key: str) -> bytes:
        for packed in self._column("SELECT packed FROM analyses WHERE key = ?", key):
            return bytes(packed)
        raise InputError(GONE)

    def copies(self, secret: str) -> list[str]:
        """The keys of all that was saved under `secret`, oldest first."""
        return self._column(f"SELECT key FROM analyses WHERE {_OWNED} ORDER BY rowid", digest_of(secret))

    def delete(self, secret: str) -> list[str]:
        """Returns the keys that no longer open."""
        keys = self.copies(secret)
        with self._open() as database:
            database.execute("PRAGMA secure_delete = ON")
            for table in ("analyses", "owners"):
                database.execute(f"DELETE FROM {table} WHERE {_OWNED}", (digest_of(secret),))
        return keys

    def _column(self, query: str, argument: str) -> list[Any]:
        if not self._path.exists():
            return []
        with self._open() as database:
            return [row[0] for row in database.execute(query, (argument,))]

    @property
    def _path(self) -> Path:
        return self.folder / "links.sqlite3"

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            with closing(sqlite3.connect(self._path, timeout=20)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS analyses (key TEXT PRIMARY KEY, packed BLOB NOT NULL)")
                database.execute("CREATE TABLE IF NOT EXISTS owners (key TEXT PRIMARY KEY, owner TEXT NOT NULL)")
                yield database
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                msg("This server's store of links can't be used. Use the analysis file instead.")
            ) from error
