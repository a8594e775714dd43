"""A story as Markdown, or as one HTML page that needs nothing else."""

import re
from collections.abc import Sequence
from html import escape

from referee.export.story_outline import outline
from referee.games.story.state import Story
from referee.text import harmless

_STYLE = """
:root { color-scheme: light dark; --ink: #27231d; --paper: #faf6ee; --soft: #756b5b; --mark: #a8432a; }
@media (prefers-color-scheme: dark) { :root { --ink: #e8e2d6; --paper: #1b1a17; --soft: #a59c8b; --mark: #f0916f; } }
body { max-width: 40rem; margin: 3rem auto; padding: 0 1.2rem; font: 1.1rem/1.6 Georgia, serif;
       color: var(--ink); background: var(--paper); overflow-wrap: anywhere; }
h1 { font-size: 2.6rem; margin-bottom: 0; }
.part { margin-top: 4rem; font-size: 1.8rem; border-bottom: 1px solid var(--soft); }
h2 { margin: 2.2rem 0 0; font-size: 1.05rem; color: var(--mark); }
.aside { color: var(--soft); font-style: italic; font-size: 0.95rem; }
.thread { margin: 2rem 0; color: var(--mark); font-style: italic; text-align: center; }
"""
_MARKDOWN = {"title": "# {}", "part": "# {}", "heading": "## {}", "aside": "*{}*", "thread": "> *{}*", "text": "{}"}
_HTML = {
    "title": "<h1>{}</h1>",
    "part": '<h1 class="part">{}</h1>',
    "heading": "<h2>{}</h2>",
    "aside": '<p class="aside">{}</p>',
    "thread": '<p class="thread">{}</p>',
    "text": "<p>{}</p>",
}


def story_markdown(stories: Sequence[Story]) -> str:
    """Write a story as Markdown. `stories` are the story after each move."""
    return "\n\n".join(_MARKDOWN[block.kind].format(_markdown(block.text)) for block in outline(stories)) + "\n"


def story_html(stories: Sequence[Story]) -> str:
    blocks = outline(stories)
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_html(blocks[0].text)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        *(_HTML[block.kind].format(_html(block.text)) for block in blocks),
    ]
    return "\n".join([*parts, "</body>\n</html>\n"])


def _html(text: str) -> str:
    return escape(harmless(text))


def _markdown(text: str) -> str:
    """One line of text, with nothing left in it that Markdown would take for markup, HTML or an emoji code."""
    inline = re.sub(r"[\\`*_\[\]#|~$]|:(?=\S)(?!\d\d)", r"\\\g<0>", escape(harmless(text), quote=False))
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)])", r"\1\\\2", inline)
