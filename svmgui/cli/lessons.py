"""`svmgui lessons`."""

import argparse
import sys

from svmgui.lessons.captions import has_markdown_image
from svmgui.lessons.library import GROUP_TITLES, built_in_lessons, group_of, load_lesson, title_of
from svmgui.scene.views.registry import PAGES


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="svmgui lessons", description="List the lessons, or check one.")
    parser.add_argument("file", nargs="?", metavar="FILE")
    return parser


def run(options: argparse.Namespace) -> int:
    if options.file:
        lesson = load_lesson(options.file, PAGES)
        print(f'{options.file}: "{lesson.title}" is a valid lesson; steps: {len(lesson.steps)}')
        for number, step in enumerate(lesson.steps, 1):
            if any(map(has_markdown_image, step.texts.values())):
                advice = "a Markdown image is not shown; give the step a picture in the lesson editor"
                print(f"svmgui: {options.file}: step {number}: {advice}", file=sys.stderr)
    else:
        for name, path in built_in_lessons().items():
            print(f"{name:<19}{title_of(path):<38} {GROUP_TITLES[group_of(path)]}")
    return 0
