"""Changes to results, as text edits: renumbering, safe repairs, and skeletons for new ones.

An edit never touches mathematics, and what it does not replace stays byte for byte. Where the
text could mean two things there is no edit, only a `Refusal` that says why.
"""
