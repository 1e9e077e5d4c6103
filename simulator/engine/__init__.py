"""The rules, compiled. Numbers such as B10 refer to docs/rules.md."""
