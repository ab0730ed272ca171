"""Measures algorithms on labelled text: scores, cross-validation and significance."""

from wsd_tui.evaluation.records import Plan, Report, Row, Scores
from wsd_tui.evaluation.run import evaluate

__all__ = ["Plan", "Report", "Row", "Scores", "evaluate"]
