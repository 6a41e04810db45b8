"""The bundled tables, and a declaration of each study."""
