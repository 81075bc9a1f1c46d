title: Lags and penalties
subtitle: A short course that uses every part of the theme
author: A lecturer
bibliography: works.bib
params:
  order: 2
macros:
  \E: \operatorname{E}
chapters:
  - index.md
  - part: Models
    chapters:
      - models.md
      - ja.md
  - references.md
