"""From a text to a graph: a molecule in SMILES, or a tree in brackets."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from svmgui.errors import UserError
from svmgui.svm.kernels.graphs.graph import MAX_DEPTH, MAX_LENGTH, MAX_NODES, Graph, Malformed, check_limit
from svmgui.svm.kernels.texts import MAX_TEXTS

ATOM = r"\[[^\[\]\s]+\]|Cl|Br|[BCNOPSFIbcnops*]"
TREE_TOKEN = r"[()]|[^\s()]+"
_SMILES = re.compile(rf"(?:{ATOM}|%[0-9][0-9]|[-=#$:./\\()0-9])*+")
_MISPLACED = re.compile(r"^[^A-Za-z\[*]|\([()0-9%]|[-=#$:./\\](?:[-=#$:./\\()]|$)")
_BRANCH_BOND_OR_RING = re.compile(r"[A-Za-z][(=#]|\[[A-Za-z]|([0-9]).*[A-Za-z].*[A-Za-z]\1")
_NESTED = re.compile(r"\([^)]*\(")
_SAMPLE = 100


def look_like_graphs(texts: Sequence[str], called_smiles: bool = False) -> bool:
    """Whether most of them are written as molecules or trees. It parses none, so it is quick.

    Letters alone, such as CCCC, may be DNA or a code. So some must have a branch, a bond or a ring.
    """
    sample = [text[:500].strip() for text in texts[:: 1 + len(texts) // _SAMPLE] if text.strip()]
    molecules = [text for text in sample if _is_written_as_smiles(text)]
    trees = [text for text in sample if text.startswith("(") and (text.endswith(")") or len(text) > 490)]
    shaped = sum(called_smiles or bool(_BRANCH_BOND_OR_RING.search(text)) for text in molecules)
    shaped += sum(bool(_NESTED.match(text)) for text in trees)
    return 3 * (len(molecules) + len(trees)) >= 2 * len(sample) > 0 and 4 * shaped >= len(sample)


def _is_written_as_smiles(text: str) -> bool:
    return bool(_SMILES.fullmatch(text) and re.match(r"[A-Za-z*]|\[[0-9]*[A-Z][a-z]?[^a-z]|\[[cnos]", text))


def graph_of(text: str) -> Graph:
    """A blank text is the graph without nodes."""
    if isinstance(parsed := _parsed(text), str):
        raise UserError(parsed)
    return parsed


def fault_of(text: str) -> str | None:
    """Why it is no graph, if it is none."""
    return parsed if isinstance(parsed := _parsed(text), str) else None


@lru_cache(maxsize=2 * MAX_TEXTS)
def _parsed(text: str) -> Graph | str:
    is_tree = text.lstrip().startswith("(")
    try:
        check_limit(len(text), MAX_LENGTH, "letters")
        _check_brackets(text)
        if not text.strip():
            return Graph()
        return _tree(text) if is_tree else _molecule(text)
    except Malformed as fault:
        shown = " ".join(text[:30].split()) + ("…" if len(text) > 30 else "")
        return f'"{shown}" cannot be read as {"a tree" if is_tree else "a molecule in SMILES"}: {fault}'


def _check_brackets(text: str) -> None:
    depths = [0, *accumulate(1 if bracket == "(" else -1 for bracket in re.findall("[()]", text))]
    if min(depths) < 0:
        raise Malformed('a ")" has no "("')
    if depths[-1]:
        raise Malformed('a "(" is not closed')
    check_limit(max(depths), MAX_DEPTH, "levels of brackets")


def _tree(text: str) -> Graph:
    tokens = list(re.finditer(TREE_TOKEN, text))
    if tokens[1][0] == "(" and tokens[-1][0] == ")":  # treebanks put a bracket without a label around a tree
        tokens = tokens[1:-1]
    nodes: list[re.Match[str]] = []
    edges: list[tuple[int, int]] = []
    parents: list[int] = []
    opening = False
    for token in tokens:
        if nodes and not parents:
            raise Malformed("it goes on after its root is closed")
        if opening and token[0] in ("(", ")"):
            raise Malformed('a "(" has no label after it')
        if token[0] == ")":
            parents.pop()
        elif token[0] != "(":
            edges += [(parent, len(nodes)) for parent in parents[-1:]]
            parents += [len(nodes)] * opening
            nodes.append(token)
        opening = token[0] == "("
    check_limit(len(nodes), MAX_NODES, "nodes")
    return Graph(tuple(node[0] for node in nodes), tuple(edges), tuple(node.span() for node in nodes), True)


def _molecule(text: str) -> Graph:
    """Only the syntax is read. pysmiles' `read_smiles` would also judge valences, and log its doubts."""
    from pysmiles.read_smiles import base_smiles_parser  # slow to import

    smiles, atoms = text.strip(), list(re.finditer(ATOM, text))
    written = _SMILES.match(smiles)
    if written and written.end() < len(smiles):  # pysmiles passes over what it does not know
        raise Malformed(f'"{smiles[written.end()]}" at letter {written.end() + 1} is no atom or bond')
    if misplaced := _MISPLACED.search(re.sub(ATOM, "C", smiles)):
        raise Malformed(f'an atom is missing at "{misplaced[0]}"')
    elements = [_element(atom[0]) for atom in atoms]
    heavy = [at for at, element in enumerate(elements) if element != "H"]
    check_limit(len(heavy), MAX_NODES, "atoms")
    try:
        network = base_smiles_parser(smiles)[0]
    except KeyError:
        raise Malformed("a ring is not closed") from None
    except (ValueError, SyntaxError):
        raise Malformed("a ring's number or bond is misplaced") from None
    node = {at: number for number, at in enumerate(heavy)}
    bonds = [(a, b) for a, b, bond in network.edges(data="desc") if bond != "." and a in node and b in node]
    return Graph(
        tuple(elements[at] for at in heavy),
        tuple((node[a], node[b]) for a, b in bonds),
        tuple(atoms[at].span() for at in heavy),
    )


@lru_cache(maxsize=1024)
def _element(atom: str) -> str:
    from pysmiles import PTE
    from pysmiles.smiles_helper import parse_atom

    try:
        element = parse_atom(atom).get("element", "*")
    except ValueError:
        element = ""
    if element != "*" and element not in PTE:
        raise Malformed(f"{atom[:20]} is no atom")
    return str(element)
