"""Masks HTML markup without changing any character offset."""

import html
import re

_BLOCK_TAGS = "br|p|div|li|ul|ol|tr|td|h[1-6]|blockquote"
_INLINE_TAGS = "a|b|i|u|em|strong|span|font|img"
_MARKUP = re.compile(
    rf"""</?(?:(?P<block>{_BLOCK_TAGS})|{_INLINE_TAGS})(?:\s+[\w-]+=[^<>]{{0,500}})?\s?/?>
        |(?P<entity>&(?:\#\d{{1,7}}|\#x[0-9a-f]{{1,6}}|[a-z]{{2,8}});)""",
    re.IGNORECASE | re.VERBOSE,
)
_PLAIN_QUOTES = str.maketrans("‘’´“”", "'''\"\"")
ZERO_WIDTH_SPACE = "\u200b"  # pads a decoded entity; the wordpiece tokenizers delete it
_PARAGRAPH_BREAK = "\u2029"  # replaces a block tag, and ends a sentence


def mask_markup(text: str) -> str:
    """Return `text` at the same offsets, with tags blanked, entities decoded and quotes in ASCII."""
    if "<" in text or "&" in text:
        text = _MARKUP.sub(_replace_markup, text)
    return text if text.isascii() else text.translate(_PLAIN_QUOTES)


def _replace_markup(match: re.Match[str]) -> str:
    if not match["entity"]:
        return (_PARAGRAPH_BREAK if match["block"] else "").ljust(len(match[0]))
    character = html.unescape(match[0])
    # Pad towards the middle of the word, so that its offsets cover the whole entity.
    in_word = match.string[match.start() - 1 : match.start()].isalnum()
    padding = " " if character.isspace() else ZERO_WIDTH_SPACE
    return (character.rjust if in_word else character.ljust)(len(match[0]), padding)
