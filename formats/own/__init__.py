"""These are movesmith's own formats: JSON, which loses nothing, and the CSV and the workbook."""
