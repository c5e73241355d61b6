"""Many journeys at once, in NumPy.

The last axis of every array is the runs. Amounts are whole numbers of a unit small enough to
keep them exact, and water is kept by weight. Rules about one member are called for each case
that can arise, and the answers indexed by arrays. Rules about the packs have array twins, which
say so, and which tests/forecast plays against the rules themselves.
"""
