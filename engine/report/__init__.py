"""Figures and exports, written once for pages and files."""
