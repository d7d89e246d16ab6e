"""Pathology in a problem or a game that is given as plain functions."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from typing import Any, Literal, TypeAlias, TypeVar

from plymeter import _core
from plymeter._watcher import Watcher
from plymeter.errors import UsageError
from plymeter.options import Integers, Names, Progress
from plymeter.results import Studies

State = TypeVar("State", bound=Hashable)
Heuristics: TypeAlias = Callable[[State], float] | Mapping[str, Callable[[State], float]]


def problem(
    starts: Iterable[State],
    *,
    moves: Callable[[State], Iterable[State] | dict[State, float]],
    goals: Collection[State] | Callable[[State], bool],
    heuristics: Heuristics[State],
    depths: Integers = (1, 5),
    name: str = "Problem",
    progress: bool | Progress = True,
) -> Studies:
    """Measures move error by depth in your own problem, in every state that `starts` lead to.

    `moves` gives the next states, which cost 1 each, or a dict of states and costs. `goals` is a
    collection of states, or a function that tells one. A heuristic estimates the cost to a goal;
    give one function, or several by name.
    """
    is_goal = goals if callable(goals) else frozenset(_states("goals", goals)).__contains__
    return _study(_core.study_problem, name, starts, heuristics, depths, progress, moves, is_goal)


def own_game(
    starts: Iterable[State],
    *,
    moves: Callable[[State], Iterable[State]],
    result: Callable[[State], float | None],
    first_to_move: Callable[[State], bool],
    heuristics: Heuristics[State],
    depths: Integers = (1, 5),
    backup: Names = "minimax",
    judged: Literal["all", "starts"] = "all",
    name: str = "Game",
    progress: bool | Progress = True,
) -> Studies:
    """Solves your own two-player game, and measures move error by depth in it.

    `result` gives None while the game goes on. Results and heuristics are for the first player: 1
    is a win and 0 a loss. `backup` is "minimax", "product" or both. No position may come again.
    """
    backups = backup.split(",") if isinstance(backup, str) else list(backup)
    own = ((moves, result, first_to_move), backups, judged)
    return _study(_core.study_game, name, starts, heuristics, depths, progress, *own)


def _states(key: str, states: Iterable[State]) -> Iterable[State]:
    # A state is often a tuple or a string itself, whose parts would be taken for states.
    if isinstance(states, tuple | str | bytes | frozenset) or not isinstance(states, Iterable):
        raise UsageError(f"{key} takes a list or a set of states, as in {key}=[{states!r:.40}]")
    return states


def _study(
    study: Callable[..., _core.Outcome],
    name: str,
    starts: Iterable[State],
    heuristics: Heuristics[State],
    depths: Integers,
    progress: bool | Progress,
    *own: Any,
) -> Studies:
    if callable(heuristics):
        heuristics = {getattr(heuristics, "__name__", "heuristic").strip("<>"): heuristics}
    if not heuristics:
        raise UsageError("give at least one heuristic")
    listed = str(depths) if isinstance(depths, int | str) else ",".join(map(str, depths))
    watcher = Watcher(progress)
    try:
        asked = (name, _states("starts", starts), list(heuristics.items()), listed, watcher)
        return Studies(study(asked, *own), watcher.notes)
    finally:
        watcher.close()
