"""Fit the docstrings to the API reference: leave out what `dir()` hides, and set examples as code."""

import ast
import re

import griffe

EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)
COLUMNS = re.compile(r"^\S+ {3,}\S.*(?:\n.+)+", re.MULTILINE)


class ForUsers(griffe.Extension):
    def on_instance(self, *, obj, **_):
        if obj.docstring:
            text = EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)
            obj.docstring.value = COLUMNS.sub(r"```text\n\g<0>\n```", text)

    def on_class_members(self, *, cls, **_):
        if "internal" in cls.members:
            for name in ["internal", *ast.literal_eval(str(cls.members["internal"].value)).split()]:
                cls.members.pop(name, None)
