"""The graph kernel's counts as source code that needs no library. It takes the texts to be well formed."""

from string import Template

_PYTHON = r"""
def read(text):  # the labels and the edges of a tree in brackets, or of a molecule in SMILES
    labels, edges, stack, rings, last, joined = [], [], [], {}, None, True
    if text.lstrip().startswith("("):
        for bracket, word in re.findall(r"(\(?)\s*([^\s()]+|\))", text):
            if word == ")":
                del stack[-1:]
                continue
            edges += [(parent, len(labels)) for parent in stack[-1:]]
            stack += [len(labels)] * len(bracket)
            labels.append(word)
        return labels, edges
    for token in re.findall(r"\[.*?\]|Cl|Br|%\d\d|[A-Za-z*.()\d]", text):
        if token == "(":
            stack.append(last)
        elif token == ")":
            last = stack.pop()
        elif token.lstrip("%").isdigit():
            if (ring := int(token.lstrip("%"))) in rings:
                other, opened_joined = rings.pop(ring)
                edges += [(other, last)] * (joined and opened_joined)
            else:
                rings[ring] = last, joined
        elif token != ".":
            element = re.search(r"[A-Za-z*][a-z]*", token)[0].capitalize()
            node = None if element == "H" else len(labels)
            labels += [element] * (node is not None)
            edges += [(last, node)] * joined
            last = node
        joined = token != "."
    return labels, [edge for edge in edges if None not in edge]
counts, short = [], {}
for labels, edges in map(read, (*A, *B)):
    counts.append(collections.Counter(labels))
    for _ in range($rounds):  # each label is joined with its neighbours' labels
        around = [[] for _ in labels]
        for i, j in edges:
            around[i].append(labels[j])
            around[j].append(labels[i])
        labels = [short.setdefault((own, *sorted(near)), len(short)) for own, near in zip(labels, around)]
        counts[-1].update(labels)
"""

_R = r"""
texts <- c(A, B)
labels <- character(); owner <- from <- to <- integer()
for (row in seq_along(texts)) {  # a tree in brackets, or a molecule in SMILES
  tree <- grepl("^\\s*\\(", texts[row])
  pattern <- if (tree) "(*UCP)[()]|[^\\s()]+" else "\\[.*?\\]|Cl|Br|%\\d\\d|[A-Za-z*.()\\d]"
  stack <- integer(); rings <- list(); last <- 0; previous <- ""
  for (token in regmatches(texts[row], gregexpr(pattern, texts[row], perl = TRUE))[[1]]) {
    edge <- 0
    if (token == "(") {
      stack <- c(last, stack)
    } else if (token == ")") {
      last <- stack[1]; stack <- stack[-1]
    } else if (!tree && grepl("^[%0-9]", token)) {
      ring <- as.character(as.integer(sub("%", "", token)))
      end <- if (previous == ".") 0 else last
      if (is.null(rings[[ring]])) {
        rings[[ring]] <- end
      } else {
        edge <- c(rings[[ring]], end); rings[[ring]] <- NULL
      }
    } else if (tree || token != ".") {
      label <- if (tree) token else toupper(regmatches(token, regexpr("[A-Za-z*][a-z]*", token, perl = TRUE)))
      if (!tree) label <- paste0(substr(label, 1, 1), tolower(substring(label, 2)))
      node <- if (tree || label != "H") length(labels) + 1 else 0
      if (node) { labels[node] <- label; owner[node] <- row }
      if (tree || previous != ".") edge <- c(last, node)
      if (!tree || previous == "(") last <- node
    }
    if (all(edge > 0)) { from <- c(from, edge); to <- c(to, rev(edge)) }
    previous <- token
  }
}
counted <- character()
for (round in 0:$rounds) {  # each label is joined with its neighbours' labels
  labels <- match(labels, unique(labels))
  counted <- c(counted, sprintf("%d %d", round, labels))
  around <- split(labels[to], factor(as.integer(from), seq_along(labels)))
  labels <- paste(labels, vapply(around, function(near) paste(sort(near), collapse = " "), ""))
}
pieces <- unname(split(counted, factor(rep(owner, $rounds + 1), seq_along(texts))))
"""


def counting_code(language: str, rounds: int) -> list[str]:
    return Template(_PYTHON if language == "py" else _R).substitute(rounds=rounds).strip().split("\n")
