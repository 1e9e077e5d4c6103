"""Ships, crews, scenarios and house rules: frozen, validated, in tabletop words."""
