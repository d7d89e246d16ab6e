"""Pathology in one's own problems and games, and in the newer experiments."""

import random
from collections import Counter
from pathlib import Path

import plymeter
import pytest
from plymeter import pathology
from support import ROOT


def test_each_function_is_called_once_for_each_state():
    calls = Counter()

    def moves(at):
        calls["moves", at] += 1
        return [(at + 1) % 12, (at + 11) % 12]

    def blind(at):
        calls["blind", at] += 1
        return 0

    [study] = pathology.problem(
        [0], moves=moves, goals=[0], heuristics=blind, depths=[2, 6]
    ).studies
    # It is right only where it sees the goal, or where both ways are as long.
    assert [at.error for at in study.runs[0].errors] == [4 / 11, 0]
    assert (study.runs[0].heuristic, study.branching, study.granularity) == ("blind", 2, 7)
    assert set(calls.values()) == {1} and len(calls) == 12 + 11


def test_moves_may_have_costs():
    roads = {"a": {"b": 1, "c": 2}, "b": {"z": 10}, "c": {"z": 1}, "z": {}}
    heuristics = {"blind": lambda _: 0, "true": {"a": 3, "b": 10, "c": 1}.get}
    found = pathology.problem(
        ["a"], moves=roads.get, goals=lambda at: at == "z", heuristics=heuristics, depths="1-2"
    )
    assert list(found.to_pandas()["error_1"]) == [1 / 3, 0]


def test_states_with_no_moves_or_very_many_keep_their_own():
    draw = random.Random(1)
    roads = {at: draw.sample(range(500), draw.choice([0, 1, 2, 150])) for at in range(500)}
    distances, queue = {0: 0}, [0]
    for near in queue:
        for at, targets in roads.items():
            if near in targets and at not in distances:
                distances[at] = distances[near] + 1
                queue.append(at)
    heuristics = {"true": lambda at: distances.get(at, 1000), "blind": lambda _: 0}
    [study] = pathology.problem(
        list(roads), moves=roads.get, goals=[0], heuristics=heuristics, depths=1
    ).studies
    assert study.positions == len(distances) - 1
    assert study.runs[0].errors[0].error == 0 < study.runs[1].errors[0].error


STICKS = {
    "moves": lambda at: [(at[0] - taken, not at[1]) for taken in (1, 2) if taken <= at[0]],
    "result": lambda at: None if at[0] else float(not at[1]),
    "first_to_move": lambda at: at[1],
    "heuristics": lambda _: 0.5,
}


def test_a_game_is_solved():
    found = pathology.own_game([(10, True)], **STICKS, depths=[1, 10], backup="minimax,product")
    [study] = found.studies
    assert [run.errors[1].error for run in study.runs] == [0, 0] and study.granularity == 2
    [study] = pathology.own_game([(10, True)], **STICKS, depths=1, judged="starts").studies
    assert (study.positions, study.runs[0].errors[0].error) == (1, 0.5)


@pytest.mark.parametrize(
    "starts, change, cause",
    [
        ((10, True), {}, "starts takes a list"),
        ([(10, True)], {"moves": lambda at: [at]}, "can come again"),
        ([(10, True)], {"moves": lambda at: []}, "neither a move nor a result"),
        ([(10, True)], {"heuristics": lambda _: 3, "backup": "product"}, "from 0 to 1"),
        ([(10, True)], {"heuristics": lambda _: float("nan")}, "finite number"),
        ([(3, True)], {"judged": "starts"}, "no move is a mistake"),
        ([(10, True)], {"backup": "mean"}, "backup"),
    ],
)
def test_a_game_that_cannot_be_judged_is_refused(starts, change, cause):
    with pytest.raises(plymeter.UsageError, match=cause):
        pathology.own_game(starts, **STICKS | change)


def test_ones_own_exception_comes_through():
    with pytest.raises(ZeroDivisionError):
        pathology.own_game([(10, True)], **STICKS | {"heuristics": lambda _: 1 / 0})


def test_samples_on_a_cluster_equal_local_ones(client):
    uct = {"branching": 2, "exploration": [0.1, 10], "iterations": [10, 100], "trees": 300}
    assert pathology.mcts(**uct, client=client).cells == pathology.mcts(**uct).cells
    game = {"height": 7, "boards": 300}
    assert pathology.game(**game, client=client).studies == pathology.game(**game).studies


def test_a_map_a_list_of_noises_and_a_figure_for_a_paper():
    paths = pathology.paths(ROOT / "examples" / "rooms.map", problems=50, depths=range(1, 4))
    assert paths.problems[0].degree > 0 and paths.walks[0].ratio > 1
    several = pathology.trees(branching=2, granularity=11, noise=[0.1, 0.2])
    assert list(several.to_pandas()["noise"]) == [0.1, 0.2]
    several.save("figure.svg", size=(400, 300), title="", caption=False)
    assert 'width="400" height="300"' in Path("figure.svg").read_text()
