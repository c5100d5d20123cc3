"""Requests and answers: who sent one, what is refused, and how the app is served."""
