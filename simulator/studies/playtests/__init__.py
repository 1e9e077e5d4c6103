"""Do the results of a real table contradict the simulation, and which level of captain do they fit?"""
