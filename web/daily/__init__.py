"""The daily challenge, in which everyone plays the same board for one UTC day."""
