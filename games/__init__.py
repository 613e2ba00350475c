from compatibility import importer

# Here, because both the settings and a program that uses only the engine begin with this package.
importer.install()
