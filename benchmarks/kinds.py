"""Which races make one row of the manual: the first pattern that is found in a race's description gives its kind."""

KINDS = {
    # Mazes and grids
    "^Boolean array": "From a Boolean array to the route, on mazes of 2,001² to 6,001²",
    "^Corner to corner": "Corner to corner over 2,000² costs, with 4 or 8 neighbours",
    r"^25 routes, (arena|den312d)": "25 routes on a game map of under 100² cells",
    "^25 routes, ": "25 routes on a game map of up to 1,024² cells",
    r"^Cost surface, .* neighbours": "A cost surface of up to 8,000² or 256³ cells",
    "^50 routes on a 256² weighted": "50 routes on a 256² weighted map",
    "^50 routes on 256² hexagons": "50 routes on 256² hexagons",
    "^200 routes that avoid": "200 routes that each avoid 300 cells",
    r"^\d+ routes, (generated|.*\.map)": "Up to 200 routes on a prepared game map",
    "^Preparing (generated rubble|random512)": "Preparing 512² cells of rubble",
    r"^Preparing (generated|.*\.map)": "Preparing any other 512² game map",
    "^(50|200) agents, .* on a new grid": "50 or 200 agents on a new grid",
    "^(50|200) agents": "50 or 200 agents on a ready game map",
    # Graphs
    "^Costs (over|built)": "One to all, with costs that suit buckets badly",
    "^Backend, `single_source_dijkstra_path`": "Backend, a path to each of 100,000 nodes",
    "^Backend, ": "Backend, lengths or one path, 100,000 nodes",
    **{
        f"^{pattern}, .*{size}": f"{kind}, {words}"
        for size, words in (("thousand arcs", "10,000 arcs"), ("(million arcs|NY)", "0.7 to 10 million arcs"))
        for pattern, kind in (
            ("(One to all|Hop counts)", "Costs or hops to all nodes"),
            (r"\d+ x \d+ matrix on 2 threads", "A small matrix on two threads"),
            ("8 routes", "8 routes on roads"),
            ("10 alternatives", "10 alternatives"),
            ("Arrays to first answer", "From arrays to the first answer"),
            ("CSV file to first answer", "From a CSV file to the first answer"),
        )
    },
    "^Listing the 12,870": "Listing the 12,870 ties on a 9 x 9 grid",
    "^Counting the ties on a (road|grid)": "Counting the ties on roads or on varied costs",
    "^Three alternatives": "Three alternatives that overlap by at most 0.7",
    "^The critical path": "The critical path through 100,000 arcs",
    "^Backend by priority: (40|10|20|200) ": "Backend by priority: changing graphs, views and long routes",
    **{
        f"^{pattern}, {size}": f"{kind}, {words}"
        for size, words in (("(usa|New York)", "US roads"), ("10 thousand", "10,000 nodes"))
        for pattern, kind in (
            ("Preparing", "Preparing"),
            ("1,000 routes with their paths", "1,000 routes with their paths"),
            ("1,000 x 1,000 matrix", "A 1,000 x 1,000 matrix"),
            ("One to all", "One to all"),
            ("Opening a saved index and answering once", "Opening a saved index and answering once"),
            ("New costs for all arcs, the first time", "New costs for all arcs, the first time"),
            ("New costs for all arcs, beside a specialist", "New costs for all arcs, beside a specialist"),
            ("New costs for all arcs", "New costs for all arcs, later times"),
        )
    },
    # Street maps and timetables
    "^A generated .*: file to first route": "From the file to the first route, 0.2 to 1 million nodes",
    ": file to first route": "From the file to the first route, small real maps",
    r"town\.osm of .*: peak memory": "Peak memory for an XML map",
    ": peak memory": "Peak memory for a .pbf map",
    ", car, .*median ratio": "By car: the median ratio of clew's durations to OSRM's",
    ", bike, .*median ratio": "By bike: the same",
    ", foot, .*median ratio": "On foot: the same",
    "lengths within a tenth": "Car routes within a tenth of OSRM's length",
    "pairs that only OSRM routes": "Pairs that only OSRM routes",
    "^300 routes between new points": "300 routes between new points, with their lines",
    "^300 x 300 matrix": "A 300 x 300 matrix of new points, on one thread",
    "ready for a day's queries": "From the files to ready for a day's queries",
    "pairs with equal times": "Pairs of stops with equal times, which are those compared",
    "new goals, legs read": "Journeys to new goals, with their legs read",
    "arrivals alone": "The same, arrivals alone",
    "travel times between all": "Travel times between all stops",
    "the median over 60 minutes": "The median over a window of 60 minutes",
    # Tours and puzzles
    r"^The proven best tour of (8|12|16) ": "The proven best tour of 8 to 16 stops",
    "^A tour of .*two-way": "A tour of 50 to 1,000 stops, two-way costs, beside fast-tsp's default of 2 s",
    "^A tour of .*one-way": "A tour of 50 to 1,000 stops, one-way costs",
    "^Length beside fast-tsp in 2 s": "Length beside fast-tsp in 2 s, 50 to 1,000 stops",
    "^Length beside fast-tsp in the same": "Length beside fast-tsp in clew's time, likewise",
    "^Length beside LKH": "Length beside LKH, likewise",
    "^Sudoku": "Sudoku: 200 to 1,465 hard puzzles",
    "^Killer": "Ten Killer Sudokus through `Problem`",
    "^Counting 10 queens": "Counting 10 queens",
    "^knapsack, f": "Knapsacks of 4 to 23 items",
    r"^knapsack, knapPI_\d_[12]00_": "Knapsacks of 100 or 200 items",
    "^knapsack": "Knapsacks of 1,000 or 10,000 items",
    "^bins, (N3W2|HARD)": "Bins that CP-SAT cannot prove in its time",
    "^bins, (?!optima)": "Bins, proven",
    "`, proven$": "Colouring a DIMACS graph, proven",
    "beside bounds that meet": "The same, beside a heuristic whose bounds happen to meet",
    "^`PriorityQueue`": "`PriorityQueue`: 1,000 or 300,000 pushes and changes, then all popped",
    "^`FibonacciHeap`": "`FibonacciHeap`: the same",
}
