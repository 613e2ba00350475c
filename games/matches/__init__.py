"""Services that open, play and settle matches. Pages, tasks and admin all call these."""
