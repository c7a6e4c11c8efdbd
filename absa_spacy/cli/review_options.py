"""The options that `absa analyze` and `absa report` share."""

from dataclasses import dataclass

from ..analysis.category_option import parse_category_option
from ..analysis.options import DEFAULT_MODEL, AnalysisOptions
from ..tables.options import ReaderOptions
from . import options, reader_options


@dataclass(frozen=True)
class ReviewOptions:
    """A group for `add_option_group`. Its fields have the names of `write_report`'s keywords."""

    text_columns: options.TextColumns = None
    likes_column: options.LikesColumns = None
    dislikes_column: options.DislikesColumns = None
    detect_questions: options.DetectQuestions = True
    model: options.Model = DEFAULT_MODEL
    categories: options.Categories = None
    scope: options.Scope = None
    threshold: options.Threshold = None
    check_language: options.CheckLanguage = True
    workers: options.Workers = None
    gpu_id: options.GpuId = None
    encoding: reader_options.Encoding = None
    delimiter: reader_options.Delimiter = None
    header_row: reader_options.HeaderRow = None
    no_header: reader_options.NoHeader = False
    sheet: reader_options.Sheet = None
    records_path: reader_options.RecordsPath = None

    def build_analysis_options(self) -> AnalysisOptions:
        """Return the options of the analysis. Raise AbsaError for an invalid value."""
        return AnalysisOptions(
            model=self.model,
            categories=parse_category_option(self.categories),
            scope=self.scope,
            threshold=self.threshold,
            check_language=self.check_language,
            text_columns=self.text_columns or (),
            likes_columns=self.likes_column or (),
            dislikes_columns=self.dislikes_column or (),
            detect_questions=self.detect_questions,
            workers=self.workers,
            gpu_id=self.gpu_id,
        )

    def build_reader_options(self) -> ReaderOptions:
        """Return the options of the input's format. Raise AbsaError for an invalid value."""
        return ReaderOptions(
            encoding=self.encoding,
            delimiter=self.delimiter,
            header_row=self.header_row,
            no_header=self.no_header,
            sheet=self.sheet,
            records_path=self.records_path,
        )
