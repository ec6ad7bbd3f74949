"""Colours and sizes. Each colour has one meaning; the machine's own marks are in ink.

The first three classes take Okabe and Ito's colours. Each later one was chosen as far as possible
from those before it, as seen with each kind of colour blindness.
"""

from dataclasses import dataclass
from functools import lru_cache

PRESENTATION_SCALE = 1.65
DEEP = 2.2  # the strength of a region beyond the margin, where the street has 1


@dataclass(frozen=True)
class Theme:
    """A set of colours, line weights and sizes."""

    title: str
    dark: bool
    paper: str
    window: str
    ink: str
    muted: str
    classes: tuple[str, ...]
    accent: str  # what is selected, pointed at or lit up
    own: str  # your own work: your line, your α and the probe
    rival: str  # other learners, such as the perceptron and logistic regression
    pinned: str  # the models that you pinned
    heat: str  # how much: a kernel's values, or a map of errors
    warning: str  # what is wrong or at fault
    good: str  # what is met or best
    tint: float  # how strongly the street is coloured
    grounds: tuple[str, ...] = ()  # the first classes' regions, where their own colour would turn muddy
    weight: float = 1.0  # multiplies line widths
    scale: float = 1.0  # multiplies every size

    @property
    def positive(self) -> str:
        return self.classes[0]

    @property
    def negative(self) -> str:
        return self.classes[1]

    def of_label(self, label: int | None) -> str:
        """None is all the other classes together."""
        return self.muted if label is None else self.classes[label]

    def ground(self, label: int | None, strength: float = 1.0) -> str:
        """The colour of a class's region."""
        special = label is not None and label < len(self.grounds)
        return self.wash(self.grounds[label or 0] if special else self.of_label(label), self.tint * strength)

    def wash(self, color: str, strength: float) -> str:
        return blend(self.paper, color, strength)


def channels(color: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(color[1:]))


@lru_cache(maxsize=256)
def blend(base: str, color: str, share: float) -> str:
    mixed = (round(a + (b - a) * share) for a, b in zip(channels(base), channels(color), strict=True))
    return "#" + bytes(mixed).hex()


def translucent(color: str, opacity: float) -> str:
    return f"#{round(255 * opacity):02x}{color[1:]}"


def _colors(text: str) -> tuple[str, ...]:
    return tuple(f"#{code}" for code in text.split())


THEMES = {
    "light": Theme(
        title="Light",
        dark=False,
        paper="#ffffff",
        window="#f3f4f6",
        ink="#1b1f24",
        muted="#5b6470",
        classes=_colors(
            "0072b2 d55e00 009e73 781850 9088f8 a8b060 503818 d098c8 403078 b05048 706080 405800"
        ),
        accent="#7b3fb5",
        own="#c2187a",
        rival="#6f6a00",
        pinned="#74392a",
        heat="#0b6e78",
        warning="#c1121f",
        good="#1a7f37",
        tint=0.12,
    ),
    "dark": Theme(
        title="Dark",
        dark=True,
        paper="#14171c",
        window="#1e2229",
        ink="#eef1f5",
        muted="#a3adba",
        classes=_colors(
            "56b4e9 ff8f5e 45d494 f8e858 7068e0 d83858 a06088 b0f0f0 707800 d0f0a8 c89818 b840b0"
        ),
        accent="#c9a0f5",
        own="#ff7ac6",
        rival="#d4d65a",
        pinned="#d9b38c",
        heat="#4fd1d9",
        warning="#ff6b6b",
        good="#56d364",
        tint=0.15,
        grounds=_colors("2f9bff ff8a00"),
    ),
    "contrast": Theme(
        title="High contrast",
        dark=False,
        paper="#ffffff",
        window="#ffffff",
        ink="#000000",
        muted="#000000",
        classes=_colors(
            "003fa8 a63200 007a55 d060b0 482038 0090e8 888848 283010 b08000 680060 e06078 806080"
        ),
        accent="#5c0099",
        own="#a3005c",
        rival="#4f4b00",
        pinned="#5a3020",
        heat="#004a52",
        warning="#d80018",
        good="#00552e",
        tint=0.15,
        weight=1.45,
    ),
}
