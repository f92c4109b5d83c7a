"""Fresh databases of both kinds. `.ci/postgres COMMAND` starts a server and names it in KITH_TEST_POSTGRES."""

import asyncio
import hashlib
import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from kg.store.db.locations import is_url
from kg.store.db.migrate import migrations
from kg.store.store import open_store


class Server:
    def __init__(self, url):
        self.url = url

    def url_of(self, name):
        return urlsplit(self.url)._replace(path=f"/{name}").geturl()

    def connect(self, url=None):
        import psycopg

        return psycopg.connect(url or self.url, autocommit=True)

    @contextmanager
    def database(self, template="template0"):
        name = f"kith_test_{secrets.token_hex(6)}"
        with self.connect() as admin:
            admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield self.url_of(name)
        finally:
            with self.connect() as admin:
                admin.execute(f"DROP DATABASE {name} WITH (FORCE)")

    @contextmanager
    def away(self, url):
        """To that database's clients, this is a restart of the server."""
        name = urlsplit(url).path[1:]
        with self.connect() as admin:
            admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
            admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name])
            yield
            admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


async def _migrate(url):
    async with open_store(url):
        pass


@pytest.fixture(scope="session")
def postgres_server():
    if not (url := os.environ.get("KITH_TEST_POSTGRES")):
        pytest.skip("KITH_TEST_POSTGRES does not name a PostgreSQL server; `.ci/postgres make test` starts one")
    return Server(url)


@pytest.fixture(scope="session")
def postgres_template(postgres_server):
    """Copying a migrated database is quicker than migrating an empty one."""
    from kg.store.db.postgres_catalog import DIALECT

    name = f"kith_template_{hashlib.sha256(repr((migrations(), DIALECT)).encode()).hexdigest()[:12]}"
    with postgres_server.connect() as admin, ThreadPoolExecutor(1) as thread:
        admin.execute("SELECT pg_advisory_lock(0)")
        if not admin.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).fetchone():
            with postgres_server.database() as url:
                thread.submit(asyncio.run, _migrate(url)).result()
                admin.execute(f"CREATE DATABASE {name} TEMPLATE {urlsplit(url).path[1:]}")
    return name


@pytest.fixture
def postgres(postgres_server, postgres_template):
    """The URL of a database with Kith's tables and nothing in them."""
    with postgres_server.database(postgres_template) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path, monkeypatch):
    """A path or a URL for `open_store`. The command line uses it too."""
    location = tmp_path / "home" / "kith.db" if request.param == "sqlite" else request.getfixturevalue("postgres")
    monkeypatch.setenv("KITH_DATABASE", str(location))
    return location


async def stored_bytes(location):
    """Every byte of a SQLite database's files, or of the files of a PostgreSQL database's tables and indexes."""
    if not is_url(location):
        # Closing a file drops this process's locks on it, so another process reads them.
        files = sorted(location.parent.glob(f"{location.name}*"))
        reader = await asyncio.create_subprocess_exec("cat", *files, stdout=asyncio.subprocess.PIPE)
        return (await reader.communicate())[0]
    with Server(location).connect() as connection:
        connection.execute("CHECKPOINT")
        rows = connection.execute(
            """SELECT pg_read_binary_file(pg_relation_filepath(oid)) FROM pg_class
               WHERE (oid >= 16384 OR relname = 'pg_statistic') AND pg_relation_filepath(oid) IS NOT NULL""",
            binary=True,
        ).fetchall()
    return b"".join(content for (content,) in rows)
