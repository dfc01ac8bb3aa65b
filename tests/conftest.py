import os
import socket
from pathlib import Path

import pytest
from hypothesis import settings

from benchmarks import corpora
from citectx.cli.main import main
from citectx.retrieval.encoder import default_encoder

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    os.environ["CITECTX_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CITECTX_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def shared():
    if not corpora.SAMPLES.is_dir():
        pytest.skip(f"needs the corpora and samples in {corpora.SHARED}")
    return corpora


@pytest.fixture(scope="session")
def samples(shared):
    return shared.SAMPLES


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parent.parent / "examples"


@pytest.fixture
def no_network(monkeypatch):
    """Fails the test if anything looked up a host or connected, even where it swallowed the error."""
    attempts = []

    def refuse(*arguments, **_):
        attempts.append(arguments)
        raise OSError("no network in this test")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    yield
    assert not attempts


@pytest.fixture
def write(tmp_path):
    def written(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return written


@pytest.fixture
def cli(capsys):
    def run(*arguments, program=main):
        status = program([str(argument) for argument in arguments])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def encoder():
    return default_encoder() or pytest.skip("needs the sentence encoder from the Hugging Face hub")
