"""What one model on one server needs in a request. It is learned from errors and replies, not from names."""

from typing import Any, Literal

import msgspec
from msgspec import Struct, field

Wanted = Literal["word", "text", "stream"] | type  # A type is the shape of a reply in JSON.

_CAP_FOR_A_WORD = 4
_CAP = 700
_CAP_WITH_THOUGHTS = 6000  # Thoughts count against the cap, whether or not they are shown.
# Each option that a server may refuse, after a word by which its complaint is known.
_OPTIONAL = {
    "temperature": ("temperature",),
    "logprob": ("logprobs", "top_logprobs"),
    "stream_options": ("stream_options",),
    "stream": ("stream", "stream_options"),
}


class Dialect(Struct):
    """Each list holds what has not been refused yet, the best first."""

    caps: list[str] = field(default_factory=lambda: ["max_tokens", "max_completion_tokens"])
    efforts: list[str] = field(default_factory=lambda: ["none", "low"])
    json_modes: list[str] = field(default_factory=lambda: ["json_schema", "json_object"])
    refused: set[str] = field(default_factory=set)
    thinks: bool = False

    def options(self, temperature: float, wanted: Wanted) -> dict[str, Any]:
        """The options of a call. What is unused is left out, never sent as null."""
        options: dict[str, Any] = {"temperature": temperature}
        if self.caps:
            options[self.caps[0]] = _CAP_WITH_THOUGHTS if self.thinks else _CAP_FOR_A_WORD if wanted == "word" else _CAP
        if self.efforts:
            options["reasoning_effort"] = self.efforts[0]
        if wanted == "word":
            options |= {"logprobs": True, "top_logprobs": 5}
        elif wanted == "stream":
            options |= {"stream": True, "stream_options": {"include_usage": True}}
        elif isinstance(wanted, type) and self.json_modes[:1] == ["json_schema"]:
            described = {"name": wanted.__name__.strip("_"), "strict": True, "schema": _schema(wanted)}
            options["response_format"] = {"type": "json_schema", "json_schema": described}
        elif isinstance(wanted, type) and self.json_modes:
            options["response_format"] = {"type": "json_object"}
        return {name: value for name, value in options.items() if name not in self.refused}

    def make_room(self, showed_thoughts: bool) -> bool:
        """Raise the cap after a reply was cut off. False if it is raised already."""
        if showed_thoughts and self.efforts[:1] == ["none"]:  # It cannot stop thinking, but may think less.
            del self.efforts[0]
        is_raised, self.thinks = self.thinks, True
        return not is_raised

    def give_way(self, complaint: str, sent: dict[str, Any]) -> bool:
        """Drop what a server complained of. False if there is nothing left to try."""
        if "context" in complaint:
            if is_the_cap := self.thinks and bool(self.caps):  # A server may count the cap against its context.
                self.caps.clear()
            return is_the_cap
        for sign, names in _OPTIONAL.items():
            if sign in complaint and names[0] in sent:
                self.refused.update(names)
                return True
        if self.caps and self.caps[0] in complaint:
            del self.caps[0]
        elif self.efforts and ("reasoning" in complaint or "think" in complaint):
            del self.efforts[0]
        # A complaint may name nothing that we know, so the rest goes by turns.
        elif "response_format" in sent:
            del self.json_modes[0]
        elif self.efforts:
            self.efforts.clear()
        elif "logprobs" in sent:
            self.refused.update(_OPTIONAL["logprob"])
        else:
            return False
        return True


def _schema(shape: type) -> dict[str, Any]:
    """Strict mode wants an object at the root, and not every server follows references."""
    (root,), components = msgspec.json.schema_components([shape], ref_template="{name}")

    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return [inlined(member) for member in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return inlined(components[node["$ref"]]) | {"additionalProperties": False}
        typed = {"type": "string"} if "enum" in node else {}
        return typed | {key: inlined(value) for key, value in node.items() if key != "title"}

    schema: dict[str, Any] = inlined(root)
    return schema
