"""The local page: requests in, one public call, an answer out."""
