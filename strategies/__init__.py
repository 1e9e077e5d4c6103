"""What a captain wants, and how those wants become orders. Nothing here knows a rule."""
