"""The endings of svmgui's own files. The installers register the first of each kind with the desktop."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class FileKind:
    """A kind of file, with the endings that it may have in any letter case. New files get the first."""

    title: str
    endings: tuple[str, ...]

    @property
    def ending(self) -> str:
        return self.endings[0]

    @property
    def filter(self) -> str:
        """For a file dialog."""
        return f"{self.title} ({' '.join(f'*{ending}' for ending in self.endings)})"

    @property
    def listed(self) -> str:
        """For a message."""
        return " or ".join(self.endings)

    def matches(self, path: Path | str) -> bool:
        return str(path).lower().endswith(self.endings)


DOCUMENT = FileKind("svmgui document", (".svmgui", ".json"))
LESSON = FileKind("svmgui lesson", (".svmlesson", ".toml"))
HAND_IN = FileKind("svmgui answers", (".json",))
