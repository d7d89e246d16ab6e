"""Tests of the installed package. They need `cargo test --release` first, and Stockfish on PATH."""

import shutil

import pytest
from distributed import Client, LocalCluster
from support import LOOPBACK, ROOT


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, which has the examples."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def cluster():
    """A real scheduler, and two worker processes that come back when they are killed."""
    with LocalCluster(n_workers=2, **LOOPBACK) as cluster:
        yield cluster


@pytest.fixture
def client(cluster):
    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
        yield client
