"""What every exhibit is modelled with: solids, sheets, pictures and lamps."""
