"""The optional parts of a request that one server takes. They are learned from its errors, not from its name."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

_TOKEN_CAP = 700
_CAP_WITH_REASONING = 6000  # `max_completion_tokens` counts hidden reasoning too.


@dataclass
class Dialect:
    caps: list[str] = field(default_factory=lambda: ["max_tokens", "max_completion_tokens"])
    json_modes: list[str] = field(default_factory=lambda: ["json_schema", "json_object"])
    refused: set[str] = field(default_factory=set)
    thinks_too_long: bool = False

    def options(self, temperature: float, shape: type | None) -> dict[str, Any]:
        """The options of a call.

        For a reply of this shape, or for streamed prose. What is unused is left out, never sent as null.
        """
        options: dict[str, Any] = {"temperature": temperature}
        if self.caps:
            options[self.caps[0]] = _TOKEN_CAP if self.caps[0] == "max_tokens" else _CAP_WITH_REASONING
        if self.thinks_too_long:
            options["reasoning_effort"] = "none"
        if not shape:
            options |= {"stream": True, "stream_options": {"include_usage": True}}
        elif self.json_modes[:1] == ["json_schema"]:
            described = {"name": shape.__name__.strip("_"), "strict": True, "schema": _schema(shape)}
            options["response_format"] = {"type": "json_schema", "json_schema": described}
        elif self.json_modes:
            options["response_format"] = {"type": "json_object"}
        return {name: value for name, value in options.items() if name not in self.refused}

    def give_way(self, complaint: str, sent: dict[str, Any]) -> bool:
        """Drop what a server complained of. False if there is nothing left to try."""
        if "context" in complaint:
            return False
        for name in ("temperature", "reasoning_effort", "stream_options"):
            if name in sent and name.partition("_")[0] in complaint:
                self.refused.add(name)
                return True
        if self.caps and self.caps[0] in complaint:
            del self.caps[0]
            return True
        if "response_format" in sent:  # Servers word this complaint in too many ways to look for it.
            del self.json_modes[0]
            return True
        return False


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
