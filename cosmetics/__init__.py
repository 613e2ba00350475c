"""Things to own: dice, cups, felts and faces. They change how a table looks, and nothing else."""
