"""Public names that are imported when they are first used."""

from importlib import import_module


def offer(package: "dict[str, object]", homes: "dict[str, str]", packages: "tuple[str, ...]" = ()) -> None:
    """Give a package its public names, each imported from its home when it is first used."""
    title = package["__name__"]
    home_of = {name: home for home, names in homes.items() for name in names.split()}
    public = sorted([*home_of, *packages])

    def find(name: str) -> object:
        if name not in public:
            raise AttributeError(f"module {title!r} has no attribute {name!r}")
        module = import_module(f"{title}.{home_of.get(name, name)}")
        package[name] = module if name in packages else getattr(module, name)
        return package[name]

    package.update(__all__=public, __getattr__=find, __dir__=lambda: public)
