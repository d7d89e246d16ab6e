"""The package in a process: imports, threads, forks, signals and pipes."""

import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import PIPE

import plymeter
import pytest
from support import COMMAND, ENGINE, duel, running, saved_games, start, wait_until

LONG_SWEEP = "pathology trees --similarity 0.5 --method sample --trees 1000000"


def test_importing_loads_no_other_package():
    script = (
        "import sys; before = set(sys.modules); import plymeter\n"
        "loaded = {name.split('.')[0] for name in set(sys.modules) - before}\n"
        "print(loaded - sys.stdlib_module_names)"
    )
    assert start(script, stdout=PIPE).communicate()[0] == "{'plymeter'}\n"


def test_other_threads_run_and_rate_during_a_job():
    seen = []

    def stop_once_seen(*_):
        if seen:
            raise TimeoutError

    with ThreadPoolExecutor() as threads:
        match = threads.submit(
            plymeter.match, **duel(games=10**7, out="run"), progress=stop_once_seen
        )
        wait_until(lambda: saved_games("run"))
        seen.append(plymeter.rate("examples/depths.pgn"))
        assert isinstance(match.exception(), TimeoutError)


def test_a_forked_child_can_rate():
    script = (
        "import multiprocessing, plymeter\n"
        "games = plymeter.rate('examples/depths.pgn').games\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool:\n"
        "    assert pool.apply_async(plymeter.rate, ['examples/depths.pgn']).get(60).games == games"
    )
    assert start(script).wait() == 0


@pytest.mark.parametrize(
    "call",
    [
        "pathology.trees(similarity=0.5, method='sample', trees=10**6",
        "rate([(n, n * 7 % 2000, 2, 1, 1) for n in range(1, 2000)] * 2, samples=50_000, threads=1",
    ],
)
def test_ctrl_c_stops_a_computation(call):
    script = f"import plymeter; plymeter.{call}, progress=lambda *_: print(flush=True))"
    with start(script, stdout=PIPE, stderr=PIPE) as python:
        python.stdout.readline()
        python.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in python.communicate(timeout=60)[1]


def test_ctrl_c_ends_the_engines_and_keeps_the_games():
    script = (
        f"import plymeter\ntry: plymeter.match(**{duel('pids', games=10**7, out='run')!r})\n"
        "except KeyboardInterrupt: input('stopped\\n')"
    )
    with start(script, stdin=PIPE, stdout=PIPE) as python:
        wait_until(lambda: saved_games("run"))
        python.send_signal(signal.SIGINT)
        assert python.stdout.readline() == "stopped\n" and running("pids") == []
        python.communicate("\n")
    games = len(saved_games("run")) + 100
    assert plymeter.match(**duel("pids", games=games, out="run")).games == games


def test_the_command_reports_a_match_on_ctrl_c():
    line = f"match --game shogi --engine {ENGINE},depth=1 --engine {ENGINE},depth=2 --games 1000000"
    with subprocess.Popen([COMMAND, *line.split(), "--out", "run"], stdout=PIPE) as process:
        wait_until(lambda: any(path.stat().st_size for path in Path().glob("run/*.csa")))
        process.send_signal(signal.SIGINT)
        assert b"Elo" in process.communicate(timeout=60)[0] and process.returncode == 130


def test_the_command_ends_at_once_on_ctrl_c():
    with subprocess.Popen([COMMAND, *LONG_SWEEP.split()], stderr=PIPE) as process:
        wait_until(lambda: len(list(Path(f"/proc/{process.pid}/task").iterdir())) > 1)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", -signal.SIGINT)


def test_the_command_is_quiet_on_a_closed_pipe():
    line = [COMMAND, "pathology", "trees", "--format", "json"]
    with subprocess.Popen(line, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_commands_statuses_and_its_name_in_a_report():
    def run(*words):
        return subprocess.run([COMMAND, *words], capture_output=True, text=True)

    assert run("--version").stdout == f"plymeter {plymeter.__version__}\n"
    assert [run("rate", word).returncode for word in ["absent.pgn", "--absent"]] == [1, 2]
    run("rate", "examples/gikou.csv", "--report", "a.html")
    assert ">plymeter rate examples/gikou.csv --report a.html<" in Path("a.html").read_text()
