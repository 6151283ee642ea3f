"""Books, worksheets and worked examples as vector PDF, set by Typst."""
