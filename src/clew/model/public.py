"""What users' objects have in common: the type of their nodes, and a `dir()` that shows only what is theirs to use."""

import os
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias, TypeVar, overload

from clew.files.output import InMemory

if TYPE_CHECKING:
    import typing_extensions

    Node = typing_extensions.TypeVar("Node", default=Any)
else:
    Node = TypeVar("Node")

Name: TypeAlias = str | os.PathLike[str]


class Public:
    """The names in `internal` are for clew's own packages."""

    __slots__ = ()
    internal: ClassVar[str] = ""

    def __dir__(self) -> list[str]:
        hidden = {name for kind in type(self).__mro__ for name in vars(kind).get("internal", "").split()} | {"internal"}
        return [name for name in super().__dir__() if name not in hidden and not name.startswith("_")]


class Drawable(Public):
    """A result that has a picture. This is the one hook by which results know `clew.draw`."""

    __slots__ = ()

    @overload
    def draw(self, path: Name, **options: Any) -> None: ...
    @overload
    def draw(self, *, format: str = "png", **options: Any) -> bytes: ...
    def draw(self, path: Name | None = None, *, format: str = "png", **options: Any) -> bytes | None:
        """Save its picture or, without a `path`, return the bytes of one in this `format`: png, jpg, svg or gif.

        `scale` is the pixels for each cell. A route takes `explored`. `key=False` leaves out the key, and
        `crop=False` shows the whole of a robot's map or a raster.

        >>> import clew
        >>> clew.route(["S..", "..G"]).draw(format="svg")[:4]
        b'<svg'
        """
        target = InMemory(f"drawing.{format}") if path is None else path
        resolve_name("clew.draw.dispatch:draw")(self, target, **options)
        return target.getvalue() if path is None and isinstance(target, InMemory) else None

    def _repr_png_(self) -> bytes | None:
        preview: bytes | None = resolve_name("clew.draw.dispatch:preview")(self)
        return preview
