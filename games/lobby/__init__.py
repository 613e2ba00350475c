"""Getting into a match: what a player asks for, seating, hosted tables, the queue and rematches."""
