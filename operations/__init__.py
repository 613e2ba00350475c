"""What an operator needs to keep a hall: backups, and a check of the installation."""
