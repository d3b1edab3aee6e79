"""The Life panel: scenarios, behaviours and guides."""
