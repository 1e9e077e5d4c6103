"""Which smallest edits make a fleet meet its brief?"""
