"""Runs on a real Dask scheduler, with worker processes on loopback."""

import os
import shutil
import sys
import time
from pathlib import Path

import plymeter
import psutil
import pytest
from distributed import Client, LocalCluster
from plymeter import RunError, pathology
from support import ENGINE, LOOPBACK, ROOT, duel, running, saved_games, start, wait_until

# Slow enough to be interrupted, with time to spare.
SLOW = {"games": 120, "options": {"Delay": 1}}


def local_games(**settings):
    plymeter.match(**duel(**settings, out="local", concurrency=8))
    return saved_games("local")


def test_stockfish_plays_the_games_of_a_local_run(client):
    Path("match.toml").write_text(
        "game = 'chess'\ngames = 24\nconcurrency = 1\n"
        "[[engine]]\ncmd = 'stockfish'\ndepth = 3\n[[engine]]\ncmd = 'stockfish'\ndepth = 2\n"
    )
    there = plymeter.match("match.toml", out="there", client=client)
    here = plymeter.match("match.toml", out="here")
    assert there.players == here.players and there.games == 24
    assert saved_games("there") == saved_games("here")


def test_engines_live_as_long_as_the_run(client):
    assert plymeter.match(**duel("pids", **SLOW), client=client).games == SLOW["games"]
    assert len(Path("pids").read_text().split()) == 4
    wait_until(lambda: not running("pids"))


def test_a_run_moves_from_a_laptop_to_a_cluster_and_back(client):
    for games, where in (10, None), (50, client), (60, None):
        assert plymeter.match(**duel(games=games, out="run"), client=where).games == games
    assert saved_games("run") == local_games(games=60)


@pytest.mark.parametrize("engines_first", [False, True])
def test_a_killed_worker_costs_no_game(client, engines_first):
    victims = [psutil.Process(min(client.run(os.getpid).values()))]

    def kill(_stage, games, _total):
        if games >= 10 and victims:
            worker = victims.pop()
            # As when a node is shut down. The engines must not lose games by it.
            if engines_first:
                for engine in worker.children():
                    engine.kill()
                time.sleep(0.2)
            worker.kill()

    result = plymeter.match(**duel(**SLOW, out="run"), client=client, progress=kill)
    assert not victims and result.games == SLOW["games"]
    assert saved_games("run") == local_games(**SLOW)


def test_a_killed_coordinator_carries_on(client):
    script = (
        f"import distributed, plymeter; client = distributed.Client({client.scheduler.address!r})\n"
        f"plymeter.match(**{duel(**SLOW, out='run')!r}, client=client)"
    )
    with start(script) as coordinator:
        wait_until(lambda: len(saved_games("run")) >= 10)
        coordinator.kill()
    assert len(saved_games("run")) < SLOW["games"]
    plymeter.match(**duel(**SLOW, out="run"), client=client)
    assert saved_games("run") == local_games(**SLOW)


def test_sprt_stops_the_cluster_where_it_stops_a_local_run(client, cluster):
    test = {"games": 100_000, "sprt": (0, 100)}
    result = plymeter.match(**duel("pids", **test, out="run"), client=client)
    assert result.sprt.verdict == "pass" and result.games < 1000
    wait_until(lambda: not running("pids") and not cluster.scheduler.tasks)
    assert saved_games("run") == local_games(**test)


def test_stopping_ends_games_that_are_under_way(client):
    def stop(*_):
        if Path("pids").exists():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        plymeter.match(**duel("pids", options={"Delay": 100_000}), client=client, progress=stop)
    wait_until(lambda: not running("pids"))


@pytest.mark.parametrize(
    ("fault", "text"), [("missing", "No such file"), ("other", "not the binary")]
)
def test_a_worker_without_the_engine_is_reported_before_any_game(client, folder, fault, text):
    # On one machine, this is a path that can lead each process to another file.
    engines = [f"/proc/self/cwd/engine,depth={depth}" for depth in (1, 2)]
    shutil.copy(ENGINE, "engine")
    Path("elsewhere").mkdir()
    if fault == "other":
        shutil.copy(shutil.which("true"), "elsewhere/engine")
    good, bad = client.nthreads()
    client.run(os.chdir, folder, workers=[good])
    client.run(os.chdir, folder / "elsewhere", workers=[bad])
    with pytest.raises(RunError, match=f"worker {bad}: .*{text}") as caught:
        plymeter.match(game="chess", engines=engines, out="run", client=client)
    assert good not in str(caught.value) and saved_games("run") == []


def test_an_engines_failure_names_its_worker(client):
    with pytest.raises(RunError, match=r"worker tcp://127\.0\.0\.1.*Hush"):
        plymeter.match(**duel(options={"Hush": 1}), client=client)


def test_a_lost_cluster_stops_the_run_and_keeps_its_games(cluster):
    client = Client(cluster, set_as_default=False)

    def close(_stage, games, _total):
        if games:
            client.close()

    with pytest.raises(RunError, match="games are safe"):
        plymeter.match(**duel(**SLOW, out="run"), client=client, progress=close)


def test_a_ladder_equals_a_local_one(client):
    ladder = {"game": "shogi", "engine": ENGINE, "depths": [1, 2, 4], "games": 200, "max_plies": 80}
    there = plymeter.ladder(**ladder, out="there", client=client)
    here = plymeter.ladder(**ladder, out="here")
    assert (there.steps, there.matchups) == (here.steps, here.matchups)


def test_move_errors_equal_local_ones(client):
    probe = {"game": "chess", "engine": ENGINE, "depths": [1, 2], "judge_depth": 4, "positions": 40}
    there = pathology.engine(**probe, out="there", client=client)
    here = pathology.engine(**probe, out="here")
    assert there.positions == 40 and (there.steps, there.worse) == (here.steps, here.worse)


def test_engines_do_not_inherit_the_workers_thread_limit(client):
    assert set(client.run(os.getenv, "OMP_NUM_THREADS").values()) == {"1"}
    Path("engine").write_text(f'#!/bin/sh\necho "[$OMP_NUM_THREADS]" >>seen\nexec {ENGINE}\n')
    Path("engine").chmod(0o755)
    plymeter.match(game="chess", engines=["./engine"] * 2, depth=1, games=2, client=client)
    assert set(Path("seen").read_text().split()) == {"[]"}


def test_an_adaptive_cluster_grows_though_pairs_are_short():
    class Grown(Exception):
        pass

    with (
        LocalCluster(n_workers=1, **LOOPBACK) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        cluster.adapt(minimum=1, maximum=2)

        def watch(*_):
            if len(cluster.scheduler.workers) == 2:
                raise Grown

        with pytest.raises(Grown):
            plymeter.match(**duel(games=2000, options={"Delay": 1}), client=client, progress=watch)


@pytest.mark.parametrize(
    ("sweep", "options"),
    [
        (pathology.trees, {"branching": [2, 5], "granularity": [2, 9], "similarity": [0, 0.4]}),
        (pathology.threshold, {"branching": 3, "similarity": 0.2, "trees": 2000}),
        (pathology.thesis, {"trees": 10}),
        (pathology.mcts, {"branching": 2, "iterations": [10, 50], "trees": 200}),
        (pathology.game, {"height": 6, "depths": [1, 3], "boards": 100}),
        (pathology.paths, {"map": ROOT / "examples/rooms.map", "problems": 300, "depths": [1, 4]}),
    ],
)
def test_a_sweep_equals_a_local_one(client, sweep, options):
    assert sweep(**options, client=client).to_json() == sweep(**options).to_json()


def test_a_workers_failure_leaves_its_replay_with_the_coordinator(client):
    silent = {"engines": [f"{ENGINE},name=bad,option.Fault=silence", ENGINE], "depth": 1}
    with pytest.raises(RunError, match="bad did not answer 'go'"):
        plymeter.match(game="chess", move_timeout=0.5, games=2, out="run", client=client, **silent)
    assert Path("run/failures/game-1-1.in").read_text().endswith("go depth 1\n")


def test_a_run_grows_on_a_cluster(client, tmp_path):
    settings = duel(games=6, single_games=True, game_files=True)
    plymeter.match(**settings, out=tmp_path / "there", client=client)
    third = {"cmd": ENGINE, "name": "third", "depth": 3}
    result = plymeter.resume(tmp_path / "there", engines=[third], client=client)
    assert isinstance(result, plymeter.MatchResult) and result.games == 18
    assert len(list((tmp_path / "there" / "games").iterdir())) == 18
    plymeter.match(**settings, out=tmp_path / "here")
    plymeter.resume(tmp_path / "here", engines=third)
    assert saved_games(tmp_path / "there") == saved_games(tmp_path / "here")


@pytest.mark.skipif(sys.platform != "linux" or (os.cpu_count() or 1) < 2, reason="needs cores")
def test_workers_pin_their_games(client, tmp_path):
    assert plymeter.match(**duel(games=8, affinity=True), out=tmp_path, client=client).games == 8


def test_tuning_equals_a_local_run_and_is_verified_there(client):
    engine = {"cmd": ENGINE, "args": ["--tunable"]}
    tune = {"game": "chess", "engine": engine, "param": ["Aim", "Idle"], "depth": 4, "games": 400}
    tune |= {"max_plies": 40, "resign": "movecount=1,score=500", "verify": True, "sprt": (0, 40)}
    there = plymeter.tune(**tune, out="there", client=client)
    here = plymeter.tune(**tune, out="here")
    assert (there.parameters, there.gain) == (here.parameters, here.gain)
    assert there.verification.sprt.verdict == "pass" and 45 < there.options()["Aim"] < 75
    assert list(there.to_pandas()["name"]) == ["Aim", "Idle"]
    assert plymeter.resume("there").path == there.path
