"""The trusted part: it alone turns a claim and its evidence into a verdict.

`verdicts` is the whole interface. The other modules are the arguments that it accepts.
"""
