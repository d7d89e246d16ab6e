"""Several rating lists, one for each value of a tag."""

from collections.abc import ItemsView, Iterator, KeysView, ValuesView
from functools import cached_property
from typing import Any

from plymeter.results.base import Result
from plymeter.results.ratings import RatingList


class RatingLists(Result):
    """The result of `rate` with `split_by`. It maps each of the tag's values to its list.

    Those with the most games come first. Games that lack the tag are under "".
    """

    split_by: str

    @cached_property
    def lists(self) -> dict[str, RatingList]:
        """The same as a plain dictionary."""
        return {value: RatingList(outcome, self.notes) for value, outcome in self._outcome.lists()}

    def __getitem__(self, value: str) -> RatingList:
        return self.lists[value]

    def __iter__(self) -> Iterator[str]:
        return iter(self.lists)

    def __len__(self) -> int:
        return len(self.lists)

    def keys(self) -> KeysView[str]:
        return self.lists.keys()

    def values(self) -> ValuesView[RatingList]:
        return self.lists.values()

    def items(self) -> ItemsView[str, RatingList]:
        return self.lists.items()

    def __reduce__(self) -> tuple[Any, ...]:
        return (*super().__reduce__(), {"lists": self.lists})
