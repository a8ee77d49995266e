"""Lark parsers: text to terms and citations, spans kept."""
