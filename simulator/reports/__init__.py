"""Tables, charts and logs. They draw what they are given and compute no statistic."""
