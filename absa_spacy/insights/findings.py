"""The few sentences that a report opens with."""

from collections.abc import Iterator

from .summary import MIN_RELIABLE_COUNT, Finding, FindingKind, ReviewCounts, Summary, Theme, View, format_date

type _Draft = tuple[FindingKind, Theme, str, int | None]  # the last item is a group's index


def list_findings(summary: Summary) -> tuple[Finding, ...]:
    """Return the strongest finding of each kind: on the user's categories, if any, and else on the themes."""
    view: View = "categories" if any(theme.review_count for theme in summary.categories) else "themes"
    themes = summary.categories if view == "categories" else summary.themes
    features = [theme for theme in themes if not theme.is_product]
    findings = [
        *_describe_extremes(summary, features),
        *_describe_rating_effect(features),
        *_describe_trends(summary, features),
        *_describe_group(summary, features),
    ]
    return tuple(
        Finding(
            kind=kind,
            text=text,
            view=view,
            name=theme.name,
            theme_index=themes.index(theme),
            group_index=group,
        )
        for kind, theme, text, group in findings
    )


def describe_counts(counts: ReviewCounts) -> str:
    """Return a sentence or two on the reviews that were counted and the rows that were left out."""
    exclusions = ", ".join(f"{label} {count:,}" for label, count in counts.list_exclusions() if count)
    return f"Reviews counted: {counts.counted:,}." + (f" Left out: {exclusions}." if exclusions else "")


def format_percent(fraction: float) -> str:
    """Return `fraction` as a percentage. Only 0 gives "0%", and only 1 gives "100%"."""
    if 0 < fraction < 0.001:
        return "<0.1%"
    if 0.999 < fraction < 1:
        return ">99.9%"
    return f"{fraction:.1%}" if 0 < fraction < 0.0995 or 0.995 <= fraction < 1 else f"{fraction:.0%}"


def _describe_extremes(summary: Summary, themes: list[Theme]) -> Iterator[_Draft]:
    total = summary.counts.counted
    kinds: list[tuple[FindingKind, str, list[int]]] = [
        ("complaint", "The most common complaint is about", [theme.complaint_count for theme in themes]),
        ("praise", "The most common praise is for", [theme.praise_count for theme in themes]),
    ]
    for kind, opening, counts in kinds:
        if count := max(counts, default=0):
            theme = themes[counts.index(count)]
            tie = f", level with {counts.count(count) - 1:,} more" if counts.count(count) > 1 else ""
            share = f"{count:,} of {total:,} reviews ({format_percent(count / total)})"
            yield kind, theme, f"{opening} {theme.name}: {share}{tie}.", None


def _describe_rating_effect(themes: list[Theme]) -> Iterator[_Draft]:
    effects = [(theme.rating_effect, theme) for theme in themes if theme.rating_effect]
    if costly := [(effect, theme) for effect, theme in effects if effect.high < 0]:
        # The bound nearest to 0 decides, so that a rare theme with a noisy estimate does not lead.
        effect, theme = min(
            costly, key=lambda pair: (pair[1].complaint_count < MIN_RELIABLE_COUNT, pair[0].high)
        )
        text = (
            f"A complaint about {theme.name} goes with a rating {-effect.estimate:.2f} lower "
            f"({-effect.high:.2f} to {-effect.low:.2f}), other things being equal."
        )
        yield "rating_effect", theme, text, None


def _describe_trends(summary: Summary, themes: list[Theme]) -> Iterator[_Draft]:
    if not (summary.timeline and (split_date := summary.timeline.split_date)):
        return
    for direction in ("rising", "falling"):
        changes = [
            (theme.share_change, theme) for theme in themes if theme.trend == direction and theme.share_change
        ]
        if changes:
            change, theme = max(changes, key=lambda pair: abs(pair[0].later_share - pair[0].earlier_share))
            text = (
                f"Complaints about {theme.name} are {direction}: "
                f"from {format_percent(change.earlier_share)} of reviews before {format_date(split_date)} "
                f"to {format_percent(change.later_share)} since."
            )
            yield direction, theme, text, None


def _describe_group(summary: Summary, themes: list[Theme]) -> Iterator[_Draft]:
    differences = []
    for theme in themes:
        for index, group in enumerate(summary.groups):
            if theme.by_group and group.name in theme.higher_in and not group.is_remainder:
                count = theme.by_group.complaint_counts[index]
                other_share = (theme.complaint_count - count) / (summary.counts.counted - group.review_count)
                text = (
                    f"{group.name} has more complaints about {theme.name}: "
                    f"{format_percent(count / group.review_count)} of its reviews, against "
                    f"{format_percent(other_share)} of the others."
                )
                differences.append((count - other_share * group.review_count, theme, text, index))
    if differences:  # the largest excess of complaints
        yield "group", *max(differences, key=lambda difference: difference[0])[1:]
