"""Three things to do each UTC day, which pay by themselves."""
