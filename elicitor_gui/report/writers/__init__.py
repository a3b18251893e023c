"""The report set as HTML, PDF or DOCX."""
