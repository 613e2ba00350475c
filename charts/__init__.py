"""Charts as inline SVG, for any app. Their colours are in charts.css."""
