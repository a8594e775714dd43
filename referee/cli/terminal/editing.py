"""How a line looks and is completed while it is being typed."""

import bisect
import re
from collections.abc import Callable, Iterator, Sequence

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples, fragment_list_to_text
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.layout.utils import explode_text_fragments
from prompt_toolkit.utils import get_cwidth


class Unseen(Processor):
    """Shows nothing at all: a row of asterisks would give away the word's length."""

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        return Transformation([], source_to_display=lambda _: 0, display_to_source=lambda _: 0)


class WordWrap(Processor):
    """Pads the end of each row, so that a word that does not fit goes whole to the next."""

    def __init__(self, prompt: Callable[[], str]) -> None:
        self._prompt = prompt

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        letters, width = explode_text_fragments(transformation_input.fragments), max(transformation_input.width, 1)
        column = 0 if transformation_input.lineno else get_cwidth(self._prompt().rpartition("\n")[2])
        shown: StyleAndTextTuples = []
        places: list[int] = []  # Where each letter is shown.
        for piece in re.finditer(r"\S+|\s", fragment_list_to_text(letters)):
            size = get_cwidth(piece[0])
            if size <= width < column + size:
                shown += [("", " ")] * (width - column)
                column = 0
            places += range(len(shown), len(shown) + len(piece[0]))
            shown += letters[piece.start() : piece.end()]
            column = (column + size) % width
        places.append(len(shown))
        return Transformation(
            shown,
            source_to_display=lambda at: places[min(at, len(places) - 1)],
            display_to_source=lambda at: bisect.bisect_left(places, at),
        )


class Phrases(Completer):
    """Completes phrases of several words too, from any word on."""

    def __init__(self, phrases: Sequence[str]) -> None:
        self._phrases = phrases

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        for start in (at for at in range(len(typed) + 1) if at == 0 or typed[at - 1] in " ,+>"):
            begun = typed[start:].casefold()
            if found := [phrase for phrase in self._phrases if phrase.casefold().startswith(begun)]:
                yield from (Completion(phrase, start - len(typed)) for phrase in found)
                return
