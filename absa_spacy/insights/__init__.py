"""Themes, rating effects, trends and group differences, computed from the results of an analysis."""
