"""The judge that reasons as a person does: techniques, traces, grades and sentences."""
