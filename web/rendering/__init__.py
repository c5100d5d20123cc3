"""Helps the templates to draw cells, diagrams and charts, and writes CSV."""
