"""Games written out to keep: a star chart, or a story as Markdown or HTML. They see only what is public."""
