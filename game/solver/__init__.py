"""This package finds deductions, odds and no-guess boards from only what a player sees."""
