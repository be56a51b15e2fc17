"""Contraction hierarchies (Geisberger, Sanders, Schultes and Delling, 2008).

Nodes are contracted one by one, and shortcuts keep the costs between those that remain. A node's rank says how late it
went. The last few thousand, the core, are so densely linked that they stay, with a table of the costs between them (as
in transit-node routing; Bast et al., 2007). Between any two nodes there is then a cheapest way that rises in rank, may
cross the core, and falls. So a query is an upward search from each end, and sees a hundred nodes or so.

For new costs, `elimination` and `customization` make an index of the same form from an order that suits any costs.
"""
