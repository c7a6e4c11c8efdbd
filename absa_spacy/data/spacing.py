"""Detokenises a sentence: restores the usual spacing around punctuation and clitics."""

import re
from collections.abc import Sequence

_CLITIC = "(?:s|t|m|d|ve|re|ll)"
# Each pattern matches one space to remove, in the words joined by spaces.
_EXTRA_SPACE = re.compile(
    rf"""[ ](?=(?:[.,!?;:%)\]}}…”/]+|''|n['’]t|['’][ ]?{_CLITIC}|n[ ]['’][ ]?t)(?:[ ]|$))
        |(?<=[ ][(\[{{$“/])[ ]|(?<=[ ]``)[ ]
        |(?<=[ ]['’])[ ](?={_CLITIC}(?:[ ]|$))    # didn ' t
        |(?<=\w)[ ](?=[-/][a-z])                  # re -test
        |(?<=\d[ ][.:])[ ](?=\d)                  # 3 . 5
        |(?<=\d[ ],)[ ](?=\d{{3}}\b)              # 1 , 000
        |(?<=[ ]&)[ ](?=\#[ ]?\d)|(?<=[ ]\#)[ ](?=\d)  # an HTML entity: & # 34 ;
    """,
    re.IGNORECASE | re.VERBOSE,
)


def join_words(words: Sequence[str]) -> str:
    """Return `words` joined by single spaces, except where typed English has none."""
    spaced = " " + " ".join(words)
    removed = {match.start() for match in _EXTRA_SPACE.finditer(spaced)}
    quotes = [match.start() for match in re.finditer('"', spaced)]
    for opening, closing in zip(quotes[::2], quotes[1::2], strict=False):
        removed |= {opening + 1, closing - 1}
    return "".join(char for index, char in enumerate(spaced) if char != " " or index not in removed).lstrip()
