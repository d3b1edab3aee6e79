"""Figures that go limp, and get up again.

`puppet` makes a jointed body of a figure, and `collapse` is its pure simulation, through the
`postures`. `episode` holds one figure's leases, and `puppeteer` is the director's part.
"""
