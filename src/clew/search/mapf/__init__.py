"""Multi-agent path finding: routes on which no two agents share a node or swap places in one tick.

Agents are first planned one at a time, each round those before it (`prioritised`, by `sipp`). Where that jams, `lacam`
moves them all at once, and finds a plan or proves that there is none. `lns` then replans a few agents at a time.
"""
