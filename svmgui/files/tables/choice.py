"""A choice of task, columns and classes, with a guess for whatever the user leaves open."""

from dataclasses import dataclass, replace

from svmgui.errors import UserError
from svmgui.files.tables import dates, names
from svmgui.files.tables.columns import Use, columns_for, holds_graphs, uses
from svmgui.files.tables.guess import guess_reading
from svmgui.files.tables.table import Note, Role, Table, listed
from svmgui.files.tables.targets import Sides, TargetFormat, target_format
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.tasks.task import Task

NO_COLUMN = -1


@dataclass(frozen=True)
class Choice:
    """How to read a table as points. Columns are positions; `guess_choice` fills in what is left open."""

    task: Task | None = None
    label: int | None = None
    features: tuple[int, ...] = ()
    reads: Reads | None = None  # what the features make: numbers, one text, or a row of a kernel matrix
    weights: int | None = None  # before guessing, NO_COLUMN declines those that the file has
    positive: str | None = None  # None: by the usual rule
    negative: str | None = None  # None: every other class
    several: bool = False  # every class on its own, unless a side is named
    scaling: str | None = None  # a key of SCALINGS
    sample: int | None = None
    whole: bool = False  # the document also keeps the columns that the model does not use
    doubts: tuple[Note, ...] = ()

    @property
    def sides(self) -> Sides:
        return Sides(self.positive, self.negative)

    @property
    def target(self) -> TargetFormat:
        assert self.task, "the task has yet to be guessed"
        return target_format(self.task)

    @property
    def learned_column(self) -> int | None:
        """The label, unless the task makes no use of it."""
        return self.target.learned_column(self.label) if self.task else self.label


def guess_choice(table: Table, given: Choice | None = None, every: bool = False) -> Choice:
    """Fills in the task, label, features and weights. The features are the first two, or `every` one."""
    given = given or Choice()
    weights = next(iter(table.having(Role.WEIGHT)), None) if given.weights is None else given.weights
    weights = None if weights == NO_COLUMN else weights
    taken = (*given.features, *([] if weights is None else [weights]))
    reading, doubts = guess_reading(table, given.task, given.label, taken, given.sides.are_named)
    choice = replace(given, task=reading.task, label=reading.label, weights=weights)
    if not given.features:
        features, notes = _features(table, choice, every)
        choice, doubts = replace(choice, features=tuple(features)), doubts + notes
    return replace(choice, reads=reads_of(table, choice), doubts=tuple(doubts))


def reads_of(table: Table, choice: Choice) -> Reads:
    if choice.reads is not None:
        return choice.reads
    if len(choice.features) == 1 and uses(table)[choice.features[0]] in (Use.TEXT, Use.NAMES):
        return Reads.TEXTS
    is_kernel = all(names.KERNEL.fullmatch(table.names[at]) for at in choice.features)
    return Reads.MATRIX if is_kernel and choice.features == _kernel_columns(table) else Reads.NUMBERS


def _kernel_columns(table: Table) -> tuple[int, ...]:
    found = tuple(at for at, name in enumerate(table.names) if names.KERNEL.fullmatch(name))
    return found if len(found) <= len(table.lines) else ()


def _features(table: Table, choice: Choice, every: bool) -> tuple[list[int], list[Note]]:
    """The best kind of column that the table has, and notes on what that passes over."""

    def of(*wanted: Use) -> list[int]:
        return columns_for(table, *wanted, without=(choice.label, choice.weights))

    def note(text: str, columns: list[int], rivals: list[int]) -> list[Note]:
        """A note on those columns, if there are any, with the option that picks the first of `rivals`."""
        if not columns:
            return []
        named = listed([f'"{table.names[at]}"' for at in columns])
        return [Note(text.format(named), f"--features {table.argument(rivals[0])}" if rivals else "")]

    numbers = of(Use.NUMBERS, Use.CONSTANT)
    varying = of(Use.NUMBERS)
    categories = of(Use.CATEGORIES)
    long, steps = of(Use.TEXT), of(Use.DATE) + of(Use.COUNTER)
    texts = sorted(long or of(Use.NAMES), key=lambda at: -sum(map(len, table.columns[at].written[:200])))
    graphs = [at for at in texts if holds_graphs(table.columns[at])]
    texts.sort(key=lambda at: at not in graphs)
    if kernel := _kernel_columns(table):
        return list(kernel), []
    if choice.reads is Reads.TEXTS and not (texts or categories):
        raise UserError("this kernel reads texts, and no column holds any")
    if choice.reads is Reads.TEXTS or (long and len(varying) < 2 and not (every and varying)):
        rivals = (texts[1:] if long else []) + varying
        return texts[:1] or categories, note("the points are texts, which leaves out {}", rivals, rivals)
    if varying or (numbers and not (categories or texts or steps)):
        features = numbers if every else sorted((varying + of(Use.CONSTANT))[:2])
        called_texts = [at for at in long if at in graphs or names.TEXT.fullmatch(table.names[at])]
        passed = categories + long if every or len(features) < 2 else called_texts
        counters = [
            at for at in of(Use.COUNTER) if len(varying) < 2 and not names.ID.fullmatch(table.names[at])
        ]
        notes = note("the features are numbers, which leaves out {}", passed, passed)
        return features, notes + note("{} only counts the rows, so it is no feature", counters, counters)
    if steps and (choice.target.prefers_time or not (categories or texts)):
        what = dates.meaning(table.columns[steps[0]].text(0)) if of(Use.DATE) else "only counts the rows"
        return steps[:1], note("the only feature, {}, " + what, steps[:1], categories or texts)
    notes = note("{} was left out, as a row counter or a date", steps, steps)
    if categories and all(table.columns[at].numeric for at in categories):
        return categories if every else categories[:2], notes
    if categories:
        return categories, note(
            "no column holds amounts, so each value of {} is a 0/1 feature", categories, []
        ) + notes
    if not texts:
        besides = "" if choice.label is None else f'besides the label "{table.names[choice.label]}", '
        raise UserError(f"{besides}no column could be a feature; name one with --features")
    return texts[:1], notes


def find_column(table: Table, word: str) -> int:
    """By its name, or its number from 1."""
    word = word.strip()
    if word in table.names:
        return table.names.index(word)
    if word.lower() in (lowered := [name.lower() for name in table.names]):
        return lowered.index(word.lower())
    if word.isdecimal() and len(word) < 10 and 1 <= int(word) <= len(table.columns):
        return int(word) - 1
    raise UserError(f'there is no column "{word}"; the columns are {listed(table.names)}')


def find_columns(table: Table, words: str) -> tuple[int, ...]:
    """From a list with commas, in which a name may itself hold commas."""
    found = []
    parts = words.split(",")
    known = set(table.names)
    longest = max(name.count(",") for name in known) + 1
    while parts:
        size = next((size for size in range(longest, 1, -1) if ",".join(parts[:size]) in known), 1)
        found.append(find_column(table, ",".join(parts[:size])))
        parts = parts[size:]
    return tuple(found)
