"""What k-fold cross-validation costs, and which setting its errors say to keep."""

from math import ceil
from typing import Annotated

from byhand import kit, limits
from byhand.kit import Point, Q, mistake, part, step
from byhand.maths import matrices
from byhand.maths.exact import smallest
from byhand.maths.matrices import Matrix

from .. import base

MOST_SETTINGS = 12
MOST_FOLDS_LISTED = 10
_PENALTIES = (Q(1, 1000), Q(1, 100), Q(1, 10), Q(1), Q(10), Q(100), Q(1000), Q(10_000))


class Given(kit.Givens):
    n: Annotated[int, kit.described(kit.Count, "the number of points")] = 0
    folds: Annotated[int, kit.described(kit.Count, "k, which is n for leave-one-out")] = 0
    settings: Annotated[int, kit.described(kit.Count, "how many settings are compared")] = 1
    test_share: Annotated[
        Q, kit.described(kit.Number, "the share of the points that is first set aside, such as 20%")
    ] = Q(0)
    refit: Annotated[str, kit.yes_or_no("yes if the chosen setting is fitted once more")] = "no"
    errors: Annotated[
        Matrix,
        kit.Input(
            kit.read_matrix,
            'a validation error for each setting, as "5, 3"; or a row of folds, as "5 6; 3 4"',
        ),
    ] = ()
    training_errors: Annotated[
        Point, kit.described(kit.Numbers, "each setting's training error")
    ] = ()
    penalties: Annotated[Point, kit.described(kit.Numbers, "each setting's value of λ")] = ()


class Shape(kit.BaseShape, frozen=True):
    most = {"settings": 6, "folds": 5}
    least = {"settings": 3, "folds": 1}

    # "folds", "search" (over several settings) and "test-set" (after a test set) count the work.
    # "table" chooses a setting, and alone has the two sizes.
    variant: str = ""
    settings: int = 0
    folds: int = 0


def _setting_names(chain: "ValidationChoice") -> list[kit.Label]:
    return kit.lettered(len(chain.table))


def _drawn_table(rng: kit.Rng, shape: Shape) -> Given:
    """Draw errors that fall and then rise with λ, over training errors that only rise."""
    count, folds = shape.settings or 4, shape.folds or 1
    best, least = rng.integer(1, count - 1), rng.integer(20, 60)
    means = [least] * count
    for i in (*range(best - 1, -1, -1), *range(best + 1, count)):
        means[i] = means[i + (1 if i < best else -1)] + rng.integer(2, 9)
    rows = []
    for mean in means:
        offsets = base.wholes(rng, folds - 1, -7, 7)
        rows.append(
            tuple(rng.shuffled([(mean + each) / 10 for each in (*offsets, -sum(offsets, Q(0)))]))
        )
    training = tuple(Q(each, 10) for each in sorted(rng.sample(range(2, least - 2), count)))
    first = rng.integer(0, len(_PENALTIES) - count)
    return Given(errors=tuple(rows), training_errors=training, penalties=_PENALTIES[first:][:count])


class ValidationChoice(base.Kind[Given]):
    headline = "size"
    pool = (300, 1_000)
    shapes = {
        "easy": [Shape(variant="folds"), Shape(variant="table", settings=5, folds=1)],
        "medium": [Shape(variant="search"), Shape(variant="table", settings=3, folds=3)],
        "hard": [Shape(variant="test-set"), Shape(variant="table", settings=4, folds=4)],
    }

    @classmethod
    def draw(cls, rng: kit.Rng, shape: Shape) -> Given:
        if shape.variant == "table":
            return _drawn_table(rng, shape)
        folds = shape.folds if shape.folds > 1 else rng.choice((3, 4, 5, 6, 8, 10, 12))
        used = folds * 10 * rng.integer(2, 50)
        if shape.variant == "folds":
            return Given(used, folds)
        settings = shape.settings or rng.integer(3, 12)
        if shape.variant == "search":
            return Given(used, folds, settings)
        share = rng.choice((Q(1, 10), Q(1, 5), Q(1, 4), Q(2, 5)))
        return Given(int(used / (1 - share)), folds, settings, share, "yes")

    def validate(self) -> None:
        given = self.given
        if given.errors:
            self._check_table()
        elif given.training_errors:
            raise kit.InputError("Training errors cannot choose a setting. Give errors.", "errors")
        if given.settings not in (1, self.settings):
            raise kit.InputError(
                f"The other inputs have {self.settings} settings. Leave settings out.", "settings"
            )
        if given.errors and not given.n:
            return
        for name in ("n", "folds"):
            if not getattr(given, name):
                raise kit.InputError("Give n and folds, or a table of errors.", name)
        if not 0 <= given.test_share < 1 or (given.n * given.test_share).denominator != 1:
            raise kit.InputError(
                "The test share must be below 1, and come to a whole number of points.",
                "test_share",
            )
        if not 2 <= given.folds <= self.used:
            raise kit.InputError(
                f"Cross-validation needs at least 2 folds, and a point in each. It has "
                f"{self.used:,} to share out.",
                "folds",
            )

    def _check_table(self) -> None:
        given, count = self.given, len(self.table)
        limits.at_most(count, MOST_SETTINGS, "settings", "errors")
        limits.at_most(len(self.table[0]), MOST_FOLDS_LISTED, "folds", "errors")
        for name in ("training_errors", "penalties"):
            if len(getattr(given, name)) not in (0, count):
                raise kit.InputError(
                    f"errors has a row for each setting, {count} in all, so {name} needs {count} "
                    "numbers.",
                    name,
                )
        if given.folds and len(self.table[0]) not in (1, given.folds):
            raise kit.InputError(f"errors has {len(self.table[0])} folds to a row.", "folds")

    def fit(self, shape: Shape) -> bool:
        return min(map(min, self.table)) > 0 if self.table else self.used % self.given.folds == 0

    @step
    def table(self) -> Matrix:
        """A row of errors for each setting. A plain list has one error for each."""
        given = self.given
        if len(given.errors) != 1:
            return given.errors
        # A list that comes with nothing but its own length as `folds` is one setting's folds.
        is_one_setting = given == Given(folds=len(given.errors[0]), errors=given.errors)
        return given.errors if is_one_setting else matrices.transposed(given.errors)

    @step
    def settings(self) -> int:
        return len(self.table or self.given.penalties) or self.given.settings

    @part("count", may_be_large=True)
    def fits(self) -> int | None:
        given = self.given
        return self.settings * given.folds + (given.refit == "yes") if given.n else None

    @step
    def used(self) -> int:
        """How many points cross-validation shares out."""
        return int(self.given.n * (1 - self.given.test_share))

    @step
    def fold_size(self) -> Q:
        return Q(self.used, self.given.folds or 1)

    @step
    def held_out(self) -> int:
        """How many points the largest fold has."""
        # gmpy2 has its own type of integer, which a count cannot hold.
        return int(ceil(self.fold_size))  # noqa: RUF046

    @part("count", may_be_large=True, marks=2)
    def size(self) -> int | None:
        return self.used - self.held_out if self.given.n else None

    @part("numbers", marks=2, items=_setting_names)
    def means(self) -> Point | None:
        return matrices.row_means(self.table) if self.table and self.table[0][1:] else None

    @step
    def scores(self) -> Point:
        return tuple(self.means or (error for (error,) in self.table))

    @step
    def winners(self) -> list[int]:
        return smallest(self.scores) if self.scores else []

    @part("choice", options=_setting_names, also=lambda s: [i + 1 for i in s.winners])
    def best(self) -> int | None:
        is_only_a_mean = self.means and len(self.table) == 1
        return self.winners[0] + 1 if self.winners and not is_only_a_mean else None

    @mistake("size")
    def held_out_size(self) -> int | None:
        return self.size and self.held_out

    @mistake("best")
    def training_error(self) -> int | None:
        errors = self.given.training_errors
        return smallest(errors)[0] + 1 if errors and self.best else None

    @mistake("used")
    def test_set_used(self) -> int | None:
        return self.given.n if self.given.test_share else None

    @mistake("settings")
    def one_setting(self) -> int | None:
        return 1 if self.settings > 1 and self.given.n else None

    @mistake("fits")
    def refit_left_out(self) -> int | None:
        return self.fits - 1 if self.fits and self.given.refit == "yes" else None

    @mistake("means")
    def sum_for_mean(self) -> Point | None:
        return self.means and matrices.scaled(self.means, len(self.table[0]))

    @mistake("best")
    def best_single_fold(self) -> int | None:
        return (
            smallest([min(row) for row in self.table])[0] + 1 if self.means and self.best else None
        )
