"""Several tablets on one figure: leases, each tablet's own history, and easing between poses."""
