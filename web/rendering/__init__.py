"""Making HTML: templates, cells, diagrams and charts."""
