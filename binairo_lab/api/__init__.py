"""The public functions. They turn text into a Grid; lower folders take only Grids."""
