"""The course: lessons as data, and the judging of a try."""
