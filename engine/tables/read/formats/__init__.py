"""The bytes of a text file or a workbook to lines of cells."""
