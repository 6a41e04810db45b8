"""Word and Excel files, whose charts are their own: editable, and set in the reader's fonts."""
