"""The analyst's report: one self-contained HTML file."""

from .write import write_report

__all__ = ["write_report"]
