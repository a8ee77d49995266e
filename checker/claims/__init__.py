"""Which formulas a text asserts, under which hypotheses, and what the kernel's answers mean."""

from checker.claims.inquiry import Inquiry, pose
from checker.claims.verdicts import conclude

__all__ = ["Inquiry", "conclude", "pose"]
