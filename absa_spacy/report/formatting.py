"""Number formats, registered as template filters."""


def format_review_count(count: int) -> str:
    """Return `count` with its noun, as in "1,200 reviews"."""
    return f"{count:,} review{'s' * (count != 1)}"


def format_signed(value: float) -> str:
    """Return `value` with two decimals and its sign. A value that rounds to 0 has no sign."""
    return f"{value:+.2f}".replace("-", "−") if round(value, 2) else "0.00"
