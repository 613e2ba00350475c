"""Keeps the catalogues in config/locale in step with the code. The site never imports this."""
