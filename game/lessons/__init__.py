"""This package holds the lessons as data, and checks a learner's moves."""
