"""Short analyses ride in the address itself; longer ones wait in the store under an unguessable key."""

import base64
import binascii
import hashlib
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..text import msg
from .snapshot import DAMAGED

# Proxies refuse requests past 8 KB, and a browser repeats the address in the Referer header.
MAX_TOKEN_CHARACTERS = 3800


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


def key_of(secret: str) -> str:
    """The key that opens an analysis. It doesn't reveal the secret that deletes it."""
    return to_token(hashlib.sha256(secret.encode()).digest()[:18])


@dataclass(frozen=True)
class Store:
    """Packed analyses in SQLite. When it is full it refuses new ones, and never drops old ones."""

    folder: Path
    capacity: int

    def save(self, packed: bytes) -> str:
        """Returns the sender's secret."""
        secret = secrets.token_urlsafe(18)
        with self._open() as database:
            saved = database.execute(
                "INSERT INTO analyses SELECT ?, ? WHERE (SELECT total(length(packed)) FROM analyses) <= ?",
                (key_of(secret), packed, self.capacity - len(packed)),
            ).rowcount
        if not saved:
            raise InputError(msg("This server's store of links is full. Send the analysis file instead."))
        return secret

    def holds(self, key: str) -> bool:
        return self._find(key) is not None

    def load(self, key: str) -> bytes:
        if (packed := self._find(key)) is None:
            raise InputError(msg("This link leads nowhere: it is incomplete, or its sender has deleted the analysis."))
        return packed

    def delete(self, secret: str) -> None:
        with self._open() as database:
            database.execute("PRAGMA secure_delete = ON")
            database.execute("DELETE FROM analyses WHERE key = ?", (key_of(secret),))

    def _find(self, key: str) -> bytes | None:
        if not self._path.exists():
            return None
        with self._open() as database:
            row = database.execute("SELECT packed FROM analyses WHERE key = ?", (key,)).fetchone()
        return None if row is None else bytes(row[0])

    @property
    def _path(self) -> Path:
        return self.folder / "links.sqlite3"

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            with closing(sqlite3.connect(self._path, timeout=20)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS analyses (key TEXT PRIMARY KEY, packed BLOB NOT NULL)")
                yield database
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                msg("This server's store of links can't be used. Use the analysis file instead.")
            ) from error
