"""Charts. Only this folder imports matplotlib."""
