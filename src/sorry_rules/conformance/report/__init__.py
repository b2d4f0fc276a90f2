"""The result of a check, and its forms: JSON, text, JUnit and HTML."""
