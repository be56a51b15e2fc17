"""Combinations that obey rules: Sudoku, packing, colouring, timetables, change, and problems of your own."""

from typing import TYPE_CHECKING

from clew.lazy import offer

if TYPE_CHECKING:
    from clew.constraints.answer import Interrupted as Interrupted
    from clew.constraints.coins.changemaking import Change as Change
    from clew.constraints.coins.changemaking import change as change
    from clew.constraints.colouring.graphs import Colouring as Colouring
    from clew.constraints.colouring.graphs import colour as colour
    from clew.constraints.engine.solutions import BestSolution as BestSolution
    from clew.constraints.engine.solutions import Solution as Solution
    from clew.constraints.engine.terms import Variable as Variable
    from clew.constraints.packing.binpacking import Packing as Packing
    from clew.constraints.packing.binpacking import pack as pack
    from clew.constraints.packing.knapsack import Knapsack as Knapsack
    from clew.constraints.packing.knapsack import knapsack as knapsack
    from clew.constraints.problem import Problem as Problem
    from clew.constraints.sudokus.solving import Sudoku as Sudoku
    from clew.constraints.sudokus.solving import sudoku as sudoku
    from clew.constraints.timetables.result import Lesson as Lesson
    from clew.constraints.timetables.result import Timetable as Timetable
    from clew.constraints.timetables.solving import timetable as timetable
else:
    # No module here may share a public name: importing it would put the module in that name's place.
    _HOMES = {
        "answer": "Interrupted",
        "engine.solutions": "BestSolution Solution",
        "engine.terms": "Variable",
        "problem": "Problem",
        "coins.changemaking": "Change change",
        "packing.binpacking": "Packing pack",
        "packing.knapsack": "Knapsack knapsack",
        "sudokus.solving": "Sudoku sudoku",
        "colouring.graphs": "Colouring colour",
        "timetables.result": "Lesson Timetable",
        "timetables.solving": "timetable",
    }
    offer(globals(), _HOMES)
