site_name: clew
site_description: Find the best way through anything, from Python or the command line
site_dir: build/site
strict: true
validation: { omitted_files: warn, unrecognized_links: warn, anchors: warn }

theme:
  name: material
  font: false
  features: [navigation.sections, content.code.copy]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default }
    - { media: "(prefers-color-scheme: dark)", scheme: slate }

markdown_extensions: [pymdownx.highlight, pymdownx.superfences, { toc: { permalink: true } }]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            allow_inspection: false
            filters: ["!^_"]
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            show_bases: false
            show_root_heading: true
            show_source: false
            extensions: [docs/hooks.py]

exclude_docs: hooks.py

nav:
  - index.md
  - Start: [tutorial.md, page.md, steps.md, choosing.md, moving.md]
  - Questions: [queries.md, alternatives.md, matrices.md, tours.md]
  - Mazes and grids: [mazes.md, pictures.md, grids.md, robots.md, terrain.md, agents.md]
  - Graphs and maps: [graphs.md, roads.md, deliveries.md, transit.md, prepared.md]
  - Puzzles and plans: [states.md, spaces.md, constraints.md, packing.md, timetables.md]
  - Reference: [api.md, limits.md, benchmarks.md, architecture.md]
