from collections.abc import Callable

import pytest
from pages.reviews import write_results

from absa_spacy.insights.build import build_insights
from absa_spacy.insights.evidence import Evidence
from absa_spacy.insights.options import InsightOptions
from absa_spacy.insights.summary import Summary


@pytest.fixture
def build_report(tmp_path, shipped) -> Callable[..., tuple[Summary, Evidence]]:
    """Builds the figures and evidence of saved results. `synonyms` is the text of that file."""

    def build_report(reviews, synonyms=None, **options):
        if synonyms is not None:
            options["synonyms"] = tmp_path / "synonyms.txt"
            options["synonyms"].write_bytes(synonyms.encode())
        path = write_results(tmp_path / "results.jsonl", reviews)
        return build_insights(path, InsightOptions(**options), nlp=shipped)

    return build_report


@pytest.fixture
def build_summary(build_report) -> Callable[..., Summary]:
    return lambda *arguments, **options: build_report(*arguments, **options)[0]
