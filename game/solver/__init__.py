"""Deductions, odds and no-guess dealing, from nothing but what a player sees."""
