"""The command line: serving, and what an operator does to the database."""
