"""A pytest plugin that counts which of NetworkX's own tests reach clew."""

import functools

import pytest

from clew.backend import FUNCTIONS, interface

calls = []
reached = []


def counted(function):
    @functools.wraps(function)
    def call(*arguments, **options):
        calls.append(function)
        return function(*arguments, **options)

    return call


for name in FUNCTIONS.split():
    setattr(interface, name, counted(getattr(interface, name)))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    calls.clear()
    try:
        return (yield)
    finally:
        reached.append(bool(calls))


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(f"{sum(reached)} reached clew, {len(reached) - sum(reached)} fell back")
