"""Renders the report's HTML from a Summary and its Evidence."""

import re
from base64 import b64encode
from functools import cache, partial
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment
from markupsafe import Markup

from ..core.pages import load_templates
from ..insights.evidence import Evidence, Stance
from ..insights.findings import format_percent
from ..insights.summary import MIN_RELIABLE_COUNT, Finding, Summary, format_date
from .formatting import format_review_count, format_signed
from .payload import SentenceSample, sample_sentences, serialize_figures
from .quotes import build_featured_quote
from .views import ThemeView, build_group_labels, compute_scale_maximum

MAX_PAGE_BYTES = 9_500_000
_SCRIPT_NAMES = ("data.js", "lists.js", "panel.js", "search.js")  # concatenated in dependency order


def render_page(summary: Summary, evidence: Evidence, *, title: str, source_name: str) -> str:
    """Return the report as one self-contained HTML document, whose sentences fit in `MAX_PAGE_BYTES`.

    Args:
        summary: The figures.
        evidence: The sentences behind them.
        title: The page's heading.
        source_name: The name of the input file.
    """
    views = [ThemeView("themes", summary, evidence.statements, first_id=0)]
    if summary.categories:
        # The user's categories come first, as the findings are about them.
        views.insert(0, ThemeView("categories", summary, evidence.category_mentions, len(views[0].entries)))
    group_labels = build_group_labels(summary.groups)
    script = Markup("\n").join(map(_read_asset, _SCRIPT_NAMES))
    render = partial(
        _build_environment().get_template("report.html.jinja").render,
        title=title,
        source_name=source_name,
        summary=summary,
        views={view.name: view for view in views},
        group_labels=group_labels,
        build_featured_quote=partial(build_featured_quote, evidence),
        figures_json=serialize_figures(summary, views, group_labels),
        sentence_count=len(evidence.sentences.lengths),
        style=_read_asset("report.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    static_bytes = len(render(sample=SentenceSample(Markup("[]"), 0)).encode(errors="xmlcharrefreplace"))
    return render(sample=sample_sentences(evidence, views, MAX_PAGE_BYTES - static_bytes))


@cache
def _build_environment() -> Environment:
    environment = load_templates(__package__)
    environment.filters.update(
        format_number="{:,}".format,
        format_percent=format_percent,
        format_review_count=format_review_count,
        format_signed=format_signed,
        format_date=format_date,
        compute_scale_maximum=compute_scale_maximum,
        partition_finding=_partition_finding,
    )
    environment.globals.update(Stance=Stance, MIN_RELIABLE_COUNT=MIN_RELIABLE_COUNT)
    return environment


def _read_asset(name: str) -> Markup:
    return Markup(files(__package__).joinpath("assets", name).read_text(encoding="utf-8"))


def _partition_finding(finding: Finding) -> tuple[str, str, str]:
    """Split the text around the theme's name. The preposition tells it from a match in a group's name."""
    text = finding.text
    if match := re.search(rf"(?:about|for) ({re.escape(finding.name)})", text):
        return text[: match.start(1)], match[1], text[match.end() :]
    return text.partition(finding.name)
