"""`absa report`."""

import logging
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from .option_groups import add_option_group
from .review_options import ReviewOptions

logger = logging.getLogger(__name__)


@add_option_group(ReviewOptions)
def report(
    arguments: ReviewOptions,
    source: Annotated[Path, Argument(metavar="IN", help="Reviews, or the output of `absa analyze`.")],
    output: Annotated[Path, Option("--output", "-o", help="The .html, .json or .xlsx file to write.")],
    synonyms: Annotated[
        Path | None,
        Option(
            help="A file that renames, merges and splits themes, in lines such as 'power: battery, charge'."
        ),
    ] = None,
    write_synonyms: Annotated[
        Path | None,
        Option(help="A new file to list this report's themes in, to edit and give to --synonyms."),
    ] = None,
    group_by: Annotated[str | None, Option(help="A column of products or versions to compare.")] = None,
    date_column: Annotated[str | None, Option(help="A column of dates, to find trends.")] = None,
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None, Option(help="How to read a date such as 01/02/2024.")
    ] = None,
    rating_column: Annotated[
        str | None, Option(help="A column of ratings, to estimate each complaint's effect on them.")
    ] = None,
    title: Annotated[str | None, Option(help="The page's heading.")] = None,
) -> None:
    """Report what reviews complain about and praise, what lowers ratings, and what is changing."""
    from ..report import write_report
    from .terminal import track_progress

    lines = write_report(
        source,
        output,
        title=title,
        write_synonyms=write_synonyms,
        track_progress=track_progress,
        synonyms=synonyms,
        group_by=group_by,
        date_column=date_column,
        date_order=date_order,
        rating_column=rating_column,
        **vars(arguments),
    )
    for line in lines:
        logger.info("%s", line)
    logger.info("Wrote %s.", f"{output} and {write_synonyms}" if write_synonyms else output)
