"""Whether a text is in English, the only language that the judge's sources know."""

import re

# None of these is a common word in another language, so they settle nearly every scene without the identifier.
_ONLY_ENGLISH = re.compile(r"\b(?:the|and|with|his|she|they|their|that|it|from|you|into|while|who|out|up)\b")
_CLEAR_MARGIN = 8  # In log-likelihood. A line of three words leans a little towards any language.


def is_english(text: str) -> bool:
    if len(_ONLY_ENGLISH.findall(text.lower())) >= max(1, len(text.split()) / 14):
        return True

    import py3langid

    without_names = re.sub(r"(?<=[a-z,] )[A-Z]\w+", "", text)
    scores = dict(py3langid.rank(without_names))
    return any(sign.isalpha() for sign in text) and bool(max(scores.values()) - scores["en"] < _CLEAR_MARGIN)
