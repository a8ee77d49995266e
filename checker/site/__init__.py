"""A checked library as static web pages, with the evidence for each calculation."""
