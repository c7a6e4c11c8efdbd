"""Regenerates report.png from the example reviews: `python docs/screenshot.py [MODEL]`. Needs Chromium."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from absa_spacy.report import write_report

DOCS_DIRECTORY = Path(__file__).resolve().parent
REVIEWS_PATH = DOCS_DIRECTORY.parent / "examples" / "reviews.csv"
PAGE_WIDTH = 1200
VISIBLE_BAR_COUNT = 5


def write_screenshot(model: str = "en_absa") -> None:
    """Write the top of the report that the pipeline `model` gives for the command in report.md."""
    with TemporaryDirectory() as directory, sync_playwright() as playwright:
        report_path = Path(directory, "report.html")
        write_report(
            REVIEWS_PATH,
            report_path,
            model=model,
            group_by="product",
            date_column="date",
            rating_column="rating",
        )
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": PAGE_WIDTH, "height": 800}, offline=True)
        page.goto(report_path.as_uri())
        bottom = page.locator(f".rankings li:nth-child(-n + {VISIBLE_BAR_COUNT})").evaluate_all(
            "bars => Math.max(...bars.map((bar) => bar.getBoundingClientRect().bottom))"
        )
        # The two columns' rows differ in height, so later bars would be cut.
        page.add_style_tag(
            content=f".rankings li:nth-child(n + {VISIBLE_BAR_COUNT + 1}) {{ visibility: hidden }}"
        )
        clip = {"x": 0, "y": 0, "width": PAGE_WIDTH, "height": bottom + 16}
        page.screenshot(path=DOCS_DIRECTORY / "report.png", full_page=True, clip=clip)


if __name__ == "__main__":
    write_screenshot(*sys.argv[1:])
