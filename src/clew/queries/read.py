"""From a file to the space in it."""

import os
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from clew.files.readers import read_any

if TYPE_CHECKING:
    from clew.model.foreign import Frame
    from clew.model.space import Space
    from clew.spaces.graphs.graph import Graph
    from clew.spaces.grids.grid import Grid
    from clew.spaces.mazes.maze import Maze
    from clew.spaces.roads.roads import Roads
    from clew.spaces.transit.transit import Transit

File: TypeAlias = str | os.PathLike[str]


@overload
def read(path: File, kind: Literal["picture", "maze"], **options: Any) -> "Maze": ...
@overload
def read(path: File, kind: Literal["edges", "dimacs", "col", "graphml", "json"], **options: Any) -> "Graph[Any]": ...
@overload
def read(
    path: File, kind: Literal["movingai", "ros", "array", "raster", "tiled", "level"], **options: Any
) -> "Grid": ...
@overload
def read(path: File, kind: Literal["osm"], **options: Any) -> "Roads": ...
@overload
def read(path: File, kind: Literal["gtfs"], **options: Any) -> "Transit": ...
@overload
def read(path: File, kind: Literal["saved"] | None = None, **options: Any) -> "Space[Any] | Transit": ...
@overload
def read(path: "Frame", kind: Literal["edges"] | None = None, **options: Any) -> "Graph[Any]": ...
@overload
def read(path: list[Any] | tuple[File, ...], kind: Literal["gtfs"] | None = None, **options: Any) -> "Transit": ...
def read(path: Any, kind: str | None = None, **options: Any) -> Any:
    """Return the space in a file. Its name or content tells the `kind`; give that to settle a doubt, or for its type.

    kind      files                                  gives    options
    picture   PNG, JPEG, HEIC, PDF and the like      Maze     start, goal, crop, floor, page
    maze      a maze typed as text                   Maze     start, goal, wall, diagonal, cut_corners, charge
    edges     CSV, TSV, Excel, Parquet, data frame   Graph    weight, directed, nodes, tail, head, header, decimal
    dimacs    .gr                                    Graph    weight, directed, nodes
    col       DIMACS .col and .clq                   Graph
    graphml   GraphML                                Graph    weight, directed
    json      a dict of dicts or of lists            Graph    weight, directed
    movingai  .map                                   Grid     diagonal, cut_corners, clearance
    ros       a robot's .yaml                        Grid     diagonal, cut_corners, clearance, unknown,
                                                              inflation, cost_scaling
    array     .npy                                   Grid     values, diagonal, wall, cut_corners, charge, cell_size,
                                                              clearance, max_slope, costs, friction
    raster    GeoTIFF, SRTM .hgt, .asc               Grid     values, diagonal, wall, cut_corners, charge, clearance,
                                                              max_slope, crs, height_unit, costs, friction
    tiled     Tiled's .tmx and .tmj                  Grid     wall, costs, diagonal, cut_corners, charge, cell_size,
                                                              clearance
    level     text, a character for each cell        Grid     wall, costs, diagonal, cut_corners, charge, cell_size,
                                                              clearance
    osm       OpenStreetMap .osm.pbf and .osm        Roads    travel, weight, snap, exclude, speeds
    gtfs      a feed's zip or folder, or a list      Transit  streets, change_time, max_walk, max_access, max_direct,
                                                              walk_speed
    saved     .clew, as `save` wrote it              the same those that the saved space can still change

    A typed maze and every Grid also take `diagonal_cost`, `turn_cost` and `links`, and `hex` unless they are maps.

    >>> read("examples/trails.csv", directed=True)
    <Graph of 6 nodes and 8 one-way edges>
    """
    return read_any(path, kind, options)
