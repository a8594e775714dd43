"""A story as Markdown, or as one HTML page that needs nothing else."""

import re
from collections.abc import Sequence
from html import escape
from itertools import pairwise

from referee.export.captions import caption, say_time
from referee.games.story.state import Story, Told
from referee.text import harmless

_STYLE = """
:root { color-scheme: light dark; --ink: #27231d; --paper: #faf6ee; --soft: #756b5b; --mark: #a8432a; }
@media (prefers-color-scheme: dark) { :root { --ink: #e8e2d6; --paper: #1b1a17; --soft: #a59c8b; --mark: #f0916f; } }
body { max-width: 40rem; margin: 3rem auto; padding: 0 1.2rem; font: 1.1rem/1.6 Georgia, serif;
       color: var(--ink); background: var(--paper); overflow-wrap: anywhere; }
h1 { font-size: 2.6rem; margin-bottom: 0; }
h2 { margin-top: 3rem; border-bottom: 1px solid var(--soft); }
h3 { margin: 2.2rem 0 0; font-size: 1.05rem; color: var(--mark); }
a { color: var(--mark); }
.aside { margin-top: 0; color: var(--soft); font-style: italic; }
.timeline { list-style: none; border-left: 2px solid var(--mark); padding-left: 1.2rem; }
.timeline li::before { content: "\\25CF"; color: var(--mark); position: absolute; margin-left: -1.6rem; }
"""


def story_markdown(stories: Sequence[Story]) -> str:
    """Write a story as Markdown. `stories` are the story after each move."""
    story = stories[-1]
    blocks = [f"# {story.rulebook.title}", _markdown(_subtitle(story))]
    for number, told in enumerate(story.scenes, 1):
        blocks += [f"## {_markdown(_title(number, told))}", f"*Told by {_markdown(story.seats[told.seat].name)}*"]
        blocks += map(_markdown, _paragraphs(told))
    stops = [f"- {_markdown(when)}: scene {', '.join(map(str, numbers))}" for when, numbers in _timeline(story)]
    blocks += ["## Timeline", "\n".join(stops)]
    if threads := _threads(stories):
        blocks += ["## Threads", "\n".join(f"- {_markdown(thread)}" for thread in threads)]
    return "\n\n".join(blocks) + "\n"


def story_html(stories: Sequence[Story]) -> str:
    story = stories[-1]
    title = _html(story.rulebook.title)
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        f'<h1>{title}</h1>\n<p class="aside">{_html(_subtitle(story))}</p>',
    ]
    for number, told in enumerate(story.scenes, 1):
        parts.append(f'<h3 id="scene-{number}">{_html(_title(number, told))}</h3>')
        parts.append(f'<p class="aside">Told by {_html(story.seats[told.seat].name)}</p>')
        parts += [f"<p>{_html(paragraph)}</p>" for paragraph in _paragraphs(told)]
    parts.append('<h2>Timeline</h2>\n<ol class="timeline">')
    for when, numbers in _timeline(story):
        links = ", ".join(f'<a href="#scene-{number}">{number}</a>' for number in numbers)
        parts.append(f"<li>{_html(when)}: scene {links}</li>")
    parts.append("</ol>")
    if threads := _threads(stories):
        parts += ["<h2>Threads</h2>\n<ul>", *(f"<li>{_html(thread)}</li>" for thread in threads), "</ul>"]
    return "\n".join([*parts, "</body>\n</html>\n"])


def _subtitle(story: Story) -> str:
    setup = story.setup
    given = [setup.place, say_time(setup.moment) if "moment" in story.rulebook.needs else None, setup.thread]
    tellers = ", ".join(seat.name + " (AI)" * seat.is_ai for seat in story.seats)
    return f"{' · '.join(part for part in given if part)}. {'Told' if story.over else 'Being told'} by {tellers}."


def _title(number: int, told: Told) -> str:
    return f"Scene {number}: {caption(told.frame)}".removesuffix(": ")


def _paragraphs(told: Told) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", told.text) if part.strip()] or ["(Told aloud.)"]


def _timeline(story: Story) -> list[tuple[str, list[int]]]:
    """Each moment, in the order of time, with the numbers of its scenes."""
    dated = [(told.frame.when, number) for number, told in enumerate(story.scenes, 1) if told.frame.when]
    stops: dict[str, list[int]] = {}
    for when, number in sorted(dated, key=lambda scene: scene[0].sort_key()):
        stops.setdefault(say_time(when), []).append(number)
    return list(stops.items())


def _threads(stories: Sequence[Story]) -> list[str]:
    """Each thread that was ever in play, and from when to when."""
    spans = dict.fromkeys(stories[0].threads, "from the start")
    for before, after in pairwise(stories):
        for thread in after.threads:
            if thread not in before.threads:
                again = f"{spans[thread]}; again " if thread in spans else ""
                spans[thread] = f"{again}from scene {len(after.scenes) + 1}"
        for thread in set(before.threads) - set(after.threads):
            spans[thread] += f", dropped after scene {len(after.scenes)}"
    return [f"{thread}: {span}" for thread, span in spans.items()]


def _html(text: str) -> str:
    return escape(harmless(text))


def _markdown(text: str) -> str:
    """One line of text, with nothing left in it that Markdown would take for markup, HTML or an emoji code."""
    inline = re.sub(r"[\\`*_\[\]#|~$]|:(?=\S)(?!\d\d)", r"\\\g<0>", escape(harmless(text), quote=False))
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", inline)
