"""Which designs dominate, and what has changed since an earlier version of the roster?"""
