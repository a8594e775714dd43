"""Whether a text is in English, the only language that the judge's sources know."""

import re

_FAMILIAR_SHARE = 0.75  # So many common English words settle it, which spares loading the identifier.
_FEW_WORDS = 6  # Too few for the identifier to be trusted.
_CLEAR_MARGIN = 8  # In log-likelihood. A line of three words leans a little towards any language.


def is_english(text: str) -> bool:
    from wordfreq import zipf_frequency
    from wordfreq.tokens import tokenize

    without_names = re.sub(r"(?<=[a-z,] )[A-ZÀ-Þ]\w+", "", text)
    words = [word for word in tokenize(without_names, "en") if word[0].isalpha()]
    if not words:
        return False
    familiar = sum(zipf_frequency(word, "en", "small") > 0 for word in words) >= _FAMILIAR_SHARE * len(words)
    if familiar and (len(words) <= _FEW_WORDS or {"the", "and"} & set(words)):
        return True

    import py3langid

    scores = dict(py3langid.rank(without_names))
    return bool(max(scores.values()) - scores["en"] < _CLEAR_MARGIN)
