"""The pictures of results: a module for each folder of the package that returns some."""
