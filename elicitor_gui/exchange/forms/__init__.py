"""The spreadsheet form that an expert fills in. `layouts.form` reads it back."""
