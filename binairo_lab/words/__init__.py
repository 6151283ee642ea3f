"""Facts as sentences: reasons, broken rules, diagnoses and lessons."""
