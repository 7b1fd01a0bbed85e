site_name: byhand
site_dir: build/manual
strict: true
validation:
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn
hooks:
  - docs/hooks.py
exclude_docs: |
  hooks.py
  __pycache__/
theme:
  name: readthedocs
  # It would be fetched from another host.
  highlightjs: false
extra_css: [site.css]
markdown_extensions:
  - tables
  - toc: { permalink: true }
  - pymdownx.superfences
  - pymdownx.arithmatex: { generic: true }
nav:
  - index.md
  - Guides:
      - students.md
      - instructors.md
      - scanning.md
      - class-guide.md
      - marking.md
      - site.md
      - homework.md
      - own-questions.md
      - own-kinds.md
  - Look-up pages:
      - catalogue.md
      - reference/commands.md
      - reference/quiz-files.md
      - reference/formulas.md
      - reference/answers.md
      - reference/inputs.md
      - reference/class-files.md
      - reference/formats.md
      - reference/exports.md
      - reference/statements.md
      - reference/kit.md
      - reference/limits.md
  - About:
      - changelog.md
      - performance.md
      - architecture.md
