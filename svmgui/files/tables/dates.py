"""Dates as numbers."""

import math
import re
from collections.abc import Sequence
from datetime import datetime

import numpy as np

from svmgui.svm.arrays import Array

_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?(?: ?([AP]M))?")
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DATE = re.compile(
    r"(\d{4}[-/.]\d\d?(?:[-/.]\d\d?)?|\d\d?[-/. ](?:\d\d?|[A-Za-z]{3})[-/. ]\d\d(?:\d\d)?|(?:19|20)\d{6}"
    r"|[A-Za-z]{3,9} \d\d?,? \d{4}|\d\d? [A-Za-z]{4,9} \d{4}|\d\d?[-/]\d{4}|\d{4}[- ]?Q[1-4]"
    rf"|{_MONTH}[- ]\d\d(?:\d\d)?|\d{{4}}[- ]{_MONTH})"
    rf"(?:[ T]{_CLOCK.pattern}.*)?"
)
_FORMS = (
    "%Y %m %d",
    "%Y%m%d",
    *(f"%Y {month}" for month in ("%m", "%b", "%B")),
    *(
        f"{day} {year}"
        for year in ("%Y", "%y")
        for day in ("%d %m", "%m %d", "%d %b", "%d %B", "%b %d", "%B %d", "%m", "%b", "%B")
    ),
)


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell) or _CLOCK.fullmatch(cell))


def meaning(cell: str) -> str:
    return "is a time, read in hours" if _CLOCK.fullmatch(cell) else "is a date, read in years"


def years(texts: Sequence[str]) -> Array:
    """(n,) such as 2020.5, or NaN; times of day alone are hours.

    Day and month go in the order that reads most, in the least steps.
    """
    sample = texts[:400]  # over a year of days
    if any(map(_CLOCK.fullmatch, sample)):
        return np.array(
            [_hours(*at.groups()) if (at := _CLOCK.fullmatch(text)) else math.nan for text in texts]
        )

    def merit(form: str) -> tuple[int, float]:
        read = np.array([_year(text, form) for text in sample])
        return int(np.isfinite(read).sum()), -float(np.nansum(np.abs(np.diff(read))))

    form = max(_FORMS, key=merit)
    return np.array([_year(text, form) for text in texts])


def _year(text: str, form: str) -> float:
    if not (match := _DATE.fullmatch(text)):
        return math.nan
    written = re.sub(r"Q(\d)", lambda quarter: f" {3 * int(quarter[1]) - 2}", match[1])
    try:
        day = datetime.strptime(re.sub("[-/.,]", " ", written), form)
    except ValueError:
        return math.nan
    return 2000 + ((day - datetime(2000, 1, 1)).days + _hours(*match.groups()[1:]) / 24) / 365.25


def _hours(*clock: str | None) -> float:
    hours, minutes, seconds = (int(part or 0) for part in clock[:3])
    if half_day := clock[3]:
        hours = hours % 12 + (12 if half_day == "PM" else 0)
    return hours + (minutes + seconds / 60) / 60
