"""clew as a NetworkX backend. NetworkX imports this file whenever it starts, so it imports nothing."""

FUNCTIONS = """
    shortest_path shortest_path_length has_path shortest_simple_paths
    dijkstra_path dijkstra_path_length bidirectional_dijkstra astar_path astar_path_length
    single_source_dijkstra single_source_dijkstra_path single_source_dijkstra_path_length
    multi_source_dijkstra multi_source_dijkstra_path multi_source_dijkstra_path_length
    all_pairs_dijkstra all_pairs_dijkstra_path all_pairs_dijkstra_path_length
    bellman_ford_path bellman_ford_path_length
    single_source_bellman_ford single_source_bellman_ford_path single_source_bellman_ford_path_length
    all_pairs_bellman_ford_path all_pairs_bellman_ford_path_length
    bidirectional_shortest_path single_source_shortest_path single_source_shortest_path_length
    single_target_shortest_path single_target_shortest_path_length
    all_pairs_shortest_path all_pairs_shortest_path_length
    all_shortest_paths dijkstra_predecessor_and_distance descendants ancestors
    floyd_warshall_numpy average_shortest_path_length
"""


def get_info() -> dict[str, object]:
    """Tell NetworkX what this backend is."""
    return {
        "backend_name": "clew",
        "project": "clew",
        "package": "clew",
        "short_summary": "Exact shortest paths on compiled kernels.",
        "functions": {name: {} for name in FUNCTIONS.split()},
    }
