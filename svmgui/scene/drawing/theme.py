"""Colours and sizes. The class colours are from Okabe and Ito's colour-blind-safe set."""

from dataclasses import dataclass
from functools import lru_cache

PRESENTATION_SCALE = 1.65


@dataclass(frozen=True)
class Theme:
    title: str
    dark: bool
    paper: str
    window: str
    ink: str
    muted: str
    positive: str
    negative: str
    accent: str  # your line, selections and the kernel's shade
    rival: str  # other lines: the penalized one and the perceptron's
    tint: float  # how strongly the regions are coloured
    weight: float = 1.0  # multiplies line widths
    scale: float = 1.0  # multiplies every size

    def of_class(self, sign: float) -> str:
        return self.positive if sign > 0 else self.negative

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


THEMES = {
    "light": Theme(
        title="Light",
        dark=False,
        paper="#ffffff",
        window="#f3f4f6",
        ink="#1b1f24",
        muted="#5b6470",
        positive="#0072b2",
        negative="#d55e00",
        accent="#7b3fb5",
        rival="#00795a",
        tint=0.12,
    ),
    "dark": Theme(
        title="Dark",
        dark=True,
        paper="#15181d",
        window="#30363f",
        ink="#eef1f5",
        muted="#a3adba",
        positive="#56b4e9",
        negative="#f5923e",
        accent="#c9a0f5",
        rival="#3fd0a4",
        tint=0.16,
    ),
    "contrast": Theme(
        title="High contrast",
        dark=False,
        paper="#ffffff",
        window="#ffffff",
        ink="#000000",
        muted="#000000",
        positive="#003fa8",
        negative="#a63200",
        accent="#5c0099",
        rival="#00552e",
        tint=0.17,
        weight=1.45,
    ),
}
