"""The search of a shipyard: its legal builds, a model of their strength, its leaders and its fair prices."""
