"""Numbers in words, turned into figures so that the other readers need only know figures."""

import re

_SMALL = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_SMALL_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_TENS_NAMES = "twenty thirty forty fifty sixty seventy eighty ninety"
_UNITS = {word: value for value, word in enumerate(_SMALL.split(), 1)}
_ORDINALS = {word: value for value, word in enumerate(_SMALL_ORDINALS.split(), 1)} | {"thirtieth": 30}
_TENS = {word: 10 * value for value, word in enumerate(_TENS_NAMES.split(), 2)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}

_BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL.split()[:9])})\b)?|{'|'.join(_UNITS)})\b"
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_SCALED = rf"(?:(?:half an?|an?|\d+(?:\.\d+)?|{_BELOW_100}) )?{_SCALE}(?: (?:and )?{_BELOW_100}| {_SCALE})*"
_ORDINAL = rf"\b(?:(twenty|thirty)[ -])?({'|'.join(_ORDINALS)})\b(?! (?:later|earlier|ago|light))"


def in_figures(text: str) -> str:
    """Lower-case text with "twenty-five" as 25, "2 billion" in full and "the fifth" as "the 5th"."""
    text = re.sub(r"(?<=\d),(?=\d{3}\b)(?<![a-z] \d,)(?<![a-z] \d\d,)|(?<=\d),(?=000\b)", "", text)
    text = re.sub(_ORDINAL, lambda found: f"{_TENS.get(found[1], 0) + _ORDINALS[found[2]]}th", text)
    text = re.sub(rf"\b(?:{_SCALED}|{_BELOW_100})", lambda found: str(_value(found[0])), text)
    text = re.sub(rf"\b({'|'.join(word[:-1] for word in _TENS)})ies\b", lambda found: f"{_TENS[found[1] + 'y']}s", text)
    return re.sub(r"^(1\d|20)[ -](\d\ds?)$", r"\1\2", text)  # "nineteen sixty-nine"


def _value(words: str) -> int:
    total, group = 0.0, 0.0
    for word in re.split("[ -]", words):
        if word in _SCALES:
            group = (group or 1) * _SCALES[word]
            if _SCALES[word] >= 1000:
                total, group = total + group, 0
        elif word[0].isdigit():
            group += float(word)
        else:
            group += 0.5 if word == "half" else _UNITS.get(word) or _TENS.get(word, 0)
    return round(total + group)
